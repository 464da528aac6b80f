--TEST--
RustFixedList does what SplFixedArray does
--SKIPIF--
<?php if (PHP_VERSION_ID < 80200) die("skip needs a later PHP"); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/twin.inc';

class Loud { public function __construct(private string $name, private ?Closure $then = null) {} public function __destruct() { echo "$this->name "; $this->then?->__invoke(); } }
foreach (['RustFixedList', 'SplFixedArray'] as $class) {
    eval("#[AllowDynamicProperties] class {$class}Child extends $class { public \$a = 1; protected int \$b = 2; private \$c = 3; }");
}

$scripts = [];
foreach ([0, 1, 2, 3, -1, PHP_INT_MIN, '1', '01', 'a', 1.0, 1.5, true, null, [], new stdClass()] as $i => $offset) {
    $uses = [
        'get' => fn ($a) => $a[$offset],
        'set' => function ($a) use ($offset) { $a[$offset] = 'new'; return $a; },
        'isset' => fn ($a) => [isset($a[$offset]), empty($a[$offset])],
        'unset' => function ($a) use ($offset) { unset($a[$offset]); return $a; },
        'methods' => fn ($a) => [$a->offsetExists($offset), $a->offsetGet($offset), $a->offsetSet($offset, 1), $a],
    ];
    foreach ($uses as $name => $use) {
        $scripts["$name $i"] = fn ($class) => $use($class::fromArray(['a', 0, null]));
    }
}
$scripts += [
    'sizes' => function ($class) { $a = new $class(2); foreach ([5, 5, 1, 0, 3] as $size) { $a->setSize($size); echo json_encode($a), count($a); } },
    'negative size' => fn ($class) => new $class(-1),
    'append' => function ($class) { $a = new $class(1); $a[] = 1; },
    'indirect' => function ($class) { $a = $class::fromArray([[], 1]); $a[0][] = 1; $a[1] += 2; return [$a, $a[5] ?? 'none']; },
    'constructed twice' => function ($class) { $a = new $class(0); $a->__construct(2); $a->__construct(5); return $a; },
    'fromArray' => fn ($class) => [$class::fromArray([3 => 'a', 1 => 'b']), $class::fromArray(['x' => 1, 5 => 2], false), $class::fromArray([])],
    'bad keys' => fn ($class) => $class::fromArray([-1 => 1]),
    'references' => function ($class) { $x = 1; $a = $class::fromArray([&$x]); $x = 2; return $a; },
    'views' => function ($class) { $a = $class::fromArray([1, [2]]); var_dump($a); var_export($a); print_r($a); return [(array) $a, $a->toArray()]; },
    'clone' => function ($class) { $a = $class::fromArray([1]); $b = clone $a; $b[0] = 2; return [$a, $b]; },
    'serialize' => fn ($class) => [$text = serialize($class::fromArray([1, 'a'])), unserialize($text)],
    'subclass' => function ($class) { $a = new ("{$class}Child")(); $a->setSize(1); $a->d = 4; return [$text = serialize($a), serialize(unserialize($text)) === $text]; },
    'named arguments' => fn ($class) => $class::fromArray([1])->offsetGet(index: 0),
    'references between properties' => function ($class) { $a = new ("{$class}Child")(); $a->d = &$a->a; $b = unserialize(serialize($a)); $b->a = 5; return $b->d; },
    'loops' => function ($class) { $a = $class::fromArray([1, 2, 3]); foreach ($a as $k => $v) { foreach ($a as $w) echo "$k$v$w "; $a[1] = 9; $a->setSize(2); } },
    'getIterator' => fn ($class) => iterator_to_array($class::fromArray([1, null])->getIterator()),
    'order of destruction' => function ($class) {
        $make = fn () => $class::fromArray(array_map(fn ($name) => new Loud($name), ['a', 'b', 'c']));
        $make()->setSize(1);
        $make()->setSize(0);
        $make();
    },
    'destructor resizes' => function ($class) {
        $a = new $class(3);
        $a[2] = new Loud('x', function () use ($a) { $a->setSize(5); echo count($a); });
        $a->setSize(1);
        $a[4] = new Loud('y', fn () => $a->setSize(0));
        $a[4] = 1;
        return $a;
    },
    'cycle' => function ($class) { gc_collect_cycles(); $a = new $class(2); $a[0] = $a; $a[1] = new Loud('freed'); unset($a); gc_collect_cycles(); echo 'after'; },
];
show_differences($scripts, 'RustFixedList', 'SplFixedArray');
?>
--EXPECT--
94 scripts compared
