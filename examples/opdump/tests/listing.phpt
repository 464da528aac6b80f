--TEST--
The listing has the format of VLD, without its repeated edges and paths
--SKIPIF--
<?php PHP_VERSION_ID >= 80200 && PHP_VERSION_ID < 80300 or die('skip the opcodes are those of PHP 8.2'); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';
$load = ['extension=' . getenv('HOWDAH_EXTENSION'), 'opdump.active=1'];

foreach (['straight', 'branches', 'functions'] as $name) {
    echo str_replace(__DIR__ . '/vld/', '', child_with([...$load, 'opdump.execute=0'], [__DIR__ . "/vld/$name.php"]));
}
?>
--EXPECT--
TBD
