--TEST--
An iterable is walked as foreach walks it
--FILE--
<?php
require __DIR__ . '/check.inc';

class Logged extends ArrayIterator {
    public static $log = [];
    function rewind(): void { self::$log[] = 'rewind'; parent::rewind(); }
    function valid(): bool { self::$log[] = 'valid'; return parent::valid(); }
    function current(): mixed { self::$log[] = 'current'; return parent::current(); }
    function key(): string|int|null { self::$log[] = 'key'; return parent::key(); }
    function next(): void { self::$log[] = 'next'; parent::next(); }
}
class Aggregate implements IteratorAggregate {
    function __construct(private Closure $make) {}
    function getIterator(): Traversable { return ($this->make)(); }
}
function logOf(callable $walk) { Logged::$log = []; $walk(new Logged([1, 2])); return Logged::$log; }
same(logOf(v_total(...)), logOf(function ($items) { foreach ($items as $item); }));
same(logOf(fn($items) => v_take($items, 9)), logOf(function ($items) { foreach ($items as $key => $item); }));

function &odd() { $one = 1; yield [] => $one; yield 'a' => $one; yield 'a' => $one; throw new Exception('too far'); }
same(v_take(odd(), 3), [[[], 1], ['a', 1], ['a', 1]]);
fails(fn() => v_take(odd(), 4), 'Exception: too far');
same([v_take(['k' => 1, 2], 5), v_take(null, 1)], [[['k', 1], [0, 2]], []]);
same([v_total([1, 2]), v_total(new Aggregate(fn() => yield from [3, 4])), v_total(SplFixedArray::fromArray([5]))], [3, 7, 5]);
fails(fn() => v_total(new Aggregate(fn() => throw new Exception('none'))), 'Exception: none');
fails(fn() => v_total((fn() => yield from [1, 'x'])()), 'TypeError: Argument #1 ($numbers) at [1] must be of type int, string given');
foreach ([['a' => 1, 'b' => 'x'], new ArrayIterator(['a' => 1, 'b' => 'x']), (fn() => yield 'b' => 'x')()] as $numbers) {
    fails(fn() => v_total($numbers), 'TypeError: Argument #1 ($numbers) at ["b"] must be of type int, string given');
}
fails(fn() => v_total((fn() => yield [] => 'x')()), 'TypeError: Argument #1 ($numbers) at [array] must be of type int, string given');
fails(fn() => v_total(new class (['x']) extends ArrayIterator { function key(): never { throw new Exception('no key'); } }), 'Exception: no key');
$words = ['x'];
fails(fn() => v_count_both($words, $words), 'TypeError: Argument #2 ($numbers) at [0] must be of type int, string given');
$spent = (fn() => yield 1)();
v_total($spent);
fails(fn() => v_total($spent), 'Exception: Cannot traverse an already closed generator');

$fiber = new Fiber(fn() => v_total((function () { yield Fiber::suspend(); yield 2; })()));
$fiber->start();
$fiber->resume(40);
same($fiber->getReturn(), 42);

[$plain, $nullable] = PHP_VERSION_ID < 80200 ? ['iterable', '?iterable'] : ['Traversable|array', 'Traversable|array|null'];
same([types('v_total'), types('v_take')], ["$plain -> int", "$nullable -> array"]);
fails(fn() => v_total(new stdClass), "TypeError: Argument #1 (\$numbers) must be of type $plain, stdClass given");
fails(fn() => v_take('', 1), "TypeError: Argument #1 (\$items) must be of type $nullable, string given");
echo "done\n";
?>
--EXPECT--
done
