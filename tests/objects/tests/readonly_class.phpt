--TEST--
Readonly classes
--SKIPIF--
<?php if (PHP_VERSION_ID < 80200) die('skip needs PHP 8.2'); ?>
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('modifiers', <<<'PHP'
    $point = new Origin(1); return [$point, (new ReflectionClass($point))->isReadOnly()];
    $point->x = 2;
    $point->y = 2;
    readonly class Pixel extends Point {} return new Pixel(2);
PHP);
compare_fatal('modifiers', 'class A extends Point {}');
?>
--EXPECT--
compared
Non-readonly class A cannot extend readonly class Point
