--TEST--
A Rust closure is a Closure with a signature, and is dropped once
--FILE--
<?php
require __DIR__ . '/twin.inc';

function signature(Closure $closure): string
{
    $function = new ReflectionFunction($closure);
    $parameter = fn ($p) => preg_replace('/^.*?> (.*) \]$/', '$1', (string) $p);
    return '(' . implode(', ', array_map($parameter, $function->getParameters())) . '): ' . $function->getReturnType();
}

echo (new ReflectionFunction('adder'))->getReturnType(), ' ', (new ReflectionFunction('counter'))->getReturnType(), "\n";
foreach ([adder(1), counter(0), measurer(), exclusive(), many_kinds(), wrapping('abs'), panicking()] as $closure) echo signature($closure), "\n";

echo "-- calls\n";
$add = adder(10);
show(fn () => [$add(1), $add('2'), $add(arg1: 3), $add->__invoke(4), array_map($add, [5]), by_tuple($add, 6), (new ReflectionFunction($add))->invoke(7)]);
show(fn () => $add('x'));
show(fn () => $add());
show(function () { $next = counter(5); return [$next(), $next(), (clone $next)(), counter(-1)]; });
show(fn () => [measurer()('é', "\xff"), measurer()('', '', 'abc'), wrapping('abs')(value: -3), sort_descending([2, 3, 1])]);
show(function () { $total = 1.0; return [many_kinds()(new Square(2), $total, 1, 2, 3)->area(), $total]; });
show(panicking());
show('misnamed');

echo "-- re-entry\n";
$shared = reentrant();
show(fn () => $shared(fn () => $shared(fn () => 1) + 1));
$exclusive = exclusive();
show(fn () => $exclusive(fn () => $exclusive('time')));
$fiber = new Fiber(fn () => $exclusive(Fiber::suspend(...)));
$fiber->start();
show(fn () => $exclusive('time'));
unset($fiber);
show(fn () => $exclusive('time'));

echo "-- binding\n";
show(fn () => $add->bindTo(new stdClass));
show(fn () => $add->bindTo(null));
show(fn () => $add->call(new stdClass, 1));
show(fn () => $add->bindTo(fn () => 1)(1));
show(fn () => clone (new ReflectionFunction($add))->getClosureThis());

echo "-- drops\n";
unset($add, $exclusive, $closure);
echo live_closures();
$original = adder(1);
$copies = [clone $original, Closure::fromCallable($original), $original->__invoke(...)];
unset($original);
echo live_closures(), $copies[0](1);
unset($copies);
echo live_closures();
$cycle = new stdClass;
$cycle->members = [$cycle, adder(1)];
unset($cycle);
echo live_closures();
gc_collect_cycles();
echo live_closures();
$last = exclusive();
$last(function () use (&$last) { $last = null; echo live_closures(); });
echo live_closures(), "\n";
$survivors = [$one = adder(1), $one];
?>
--EXPECTF--
Closure ?Closure
(int $arg1): int
(): int
(string $arg1, string $arg2, ?string $arg3 = null): int
(callable $inner): int
(Shape $shape, float &$total, int ...$rest): Square
(mixed $value): mixed
(): void
-- calls
[11,12,13,14,[15],16,17]
TypeError: Closure::{closure}(): Argument #1 ($arg1) must be of type int, string given
ArgumentCountError: Closure::{closure}() expects exactly 1 argument, 0 given
[5,6,7,null]
[3,3,3,[3,2,1]]
[9.0,5.0]
Error: Rust panicked at %s: in a closure
Error: A closure cannot have the parameter name "$a": it is invalid or repeated
-- re-entry
2
Error: Cannot call a closure that changes its state while it is running
Error: Cannot call a closure that changes its state while it is running
3
-- binding
[2: Cannot bind method Closure::{closure}() to object of class stdClass%S] null
[2: Cannot unbind $this of method%S] null
[2: Cannot bind method Closure::{closure}() to object of class stdClass%S] null
Error: Cannot call a native closure that was bound to another object
Error: Trying to clone an uncloneable object of class stdClass
-- drops
01201010
