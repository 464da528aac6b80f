--TEST--
Elements are compared, and count towards memory_limit
--SKIPIF--
<?php getenv('USE_ZEND_ALLOC') === '0' and die('skip needs the Zend allocator'); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/twin.inc';

show_all([
    'equal' => fn ($class) => [$class::fromArray([1, 'a']) == $class::fromArray(['1', 'a']), $class::fromArray([1]) == $class::fromArray([2])],
    'cycle' => function ($class) { [$a, $b] = [new $class(1), new $class(1)]; [$a[0], $b[0]] = [$a, $b]; return $a == $b; },
    'bytes for an element' => function ($class) { $before = memory_get_usage(); $a = new $class(100000); return intdiv(memory_get_usage() - $before, 100000); },
], 'RustFixedList');
?>
--EXPECT--
equal: [true,false]
cycle: Error: Nesting level too deep - recursive dependency?
bytes for an element: 16
