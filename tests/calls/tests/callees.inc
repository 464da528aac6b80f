<?php
require __DIR__ . '/twin.inc';

function plain($a, $b = 'default') { $local = [$a, $b]; return $local; }
function typed(int $a, float $b = 1): string { return "$a $b"; }
function extra() { $local = 1; return func_get_args(); }
function rest($first, ...$rest) { return [$first, $rest]; }
function &by_ref_result() { static $value = [1]; return $value; }
function by_ref_param(&$a) { return ++$a; }
function generator($a) { yield $a; yield func_num_args(); }
function unset_local($a) { return [$a, $never]; }
function symbols($a) { $b = 2; return compact('a', 'b') + get_defined_vars(); }
function throws($a) { try { throw new Exception("thrown $a"); } finally { echo '[finally] '; } }
function depth($n) { return $n ? $GLOBALS['again']('depth', $n - 1) + 1 : 0; }
function frames() { return array_column(array_slice(debug_backtrace(), 0, 1), 'args', 'function'); }

class Base
{
    public $name = 'base';
    public function method($a = 0) { return [$this->name, static::class, $a]; }
    public static function make($a = 0) { return [static::class, $a]; }
    public function lazy() { yield $this->name; }
    public function __invoke($a = 0) { return ['invoked', $a]; }
    public function __call($name, $arguments) { return ['call', $name, $arguments]; }
    public static function __callStatic($name, $arguments) { return ['callStatic', static::class, $name, $arguments]; }
    private function hidden() { return 'hidden'; }
}
class Derived extends Base { public $name = 'derived'; }

/** Calls every kind of callee in both ways, and through a built-in. */
function compare_callees(): void
{
    $closure = fn ($a = 0) => [$a];
    $captured = 'captured';
    $callees = [
        'plain', 'typed', 'extra', 'rest', 'by_ref_result', 'by_ref_param', 'generator', 'unset_local', 'symbols',
        'throws', 'frames', '\\PLAIN', 'strlen', 'max', 'str_repeat', 'sort', 'compact', 'strptime',
        'Derived::make', ['Derived', 'make'], [new Derived, 'make'], [new Derived, 'METHOD'], [new Derived, 'lazy'],
        [new Derived, 'missing'], [new Derived, 'hidden'], 'Derived::missing', new Derived, [new ArrayObject([1]), 'count'],
        $closure, [$closure, '__invoke'], function ($a = 0) use ($captured) { return [$a, $captured]; }, static fn () => yield 1,
        Closure::bind(fn () => [$this->name, $this->hidden()], new Derived, Base::class),
        strlen(...), plain(...), (new Derived)->method(...), (new Derived)->missing(...), Derived::make(...),
        (new ArrayObject([1]))->count(...), [new IteratorIterator(new ArrayIterator([1, 2])), 'getInnerIterator'], adder(1),
    ];
    $settle = fn ($result) => $result instanceof Generator ? iterator_to_array($result) : $result;
    $lists = [[], [5], ['text'], [1, 2], [[3, 1], str_repeat('x', 2), null], range(1, 12)];
    // A variable function name keeps the compiler from turning the built-in into a direct call.
    $builtIn = ucfirst('call_user_func_array');
    foreach ($callees as $index => $f) {
        foreach ($lists as $list) {
            agree(
                "callee $index with " . json_encode($list),
                fn () => $settle($builtIn($f, $list)),
                fn () => $settle(by_tuple($f, ...$list)),
                fn () => $settle(by_spread($f, $list)),
            );
        }
    }
    echo count($callees), " callees compared\n";

    // The frames fill more than one page of the VM's stack.
    $GLOBALS['again'] = fn ($f, $n) => $n % 100 ? (fn (...$wide) => by_tuple($f, $n))(...range(1, 200)) : by_tuple($f, $n);
    echo by_tuple('depth', 150), " deep\n";

    $total = 0;
    for ($round = 0; $round < 200; $round++) {
        repeat_call(function ($index) use (&$total) { for ($i = 0; $i < 5; $i++) $total += $index; }, 20);
    }
    echo "$total from hot code\n";
}
