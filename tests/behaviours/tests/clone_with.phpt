--TEST--
clone with properties keeps the state
--SKIPIF--
<?php if (PHP_VERSION_ID < 80500) die("skip needs a later PHP"); ?>
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

show_all([
    'with' => fn () => (string) clone(new Version(3, 'a'), ['label' => 'b']),
    'virtual' => fn () => (clone(new Marked(), ['marks' => 2]))->marks,
    'refused' => fn () => clone(new Nightly(), ['label' => 'b']),
]);
?>
--EXPECT--
with: "v3\"b\""
virtual: 2
refused: Error: Trying to clone an uncloneable object of class Nightly
