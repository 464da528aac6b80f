--TEST--
Callables: arguments, results, scope and ownership
--FILE--
<?php
require __DIR__ . '/twin.inc';

echo "-- named and by reference\n";
$f = fn ($a, $b = 'b', $c = 'c', $d = 'd') => [$a, $b, $c, $d];
show(fn () => by_name($f, 'd', 'b'));
show(fn () => by_name($f, 'd', 'd'));
show(fn () => by_name($f, 'a', 'd'));
show(fn () => by_name($f, 'z', 'd'));
show(fn () => by_name($f, '0', 'd'));
show(fn () => by_name(fn (...$all) => $all, 'x', 'y'));
show(fn () => by_spread($f, [1, 'c' => 3]));
show(fn () => by_reference(function (&$first, $other = 0, &$second = null) { $first[] = 1; $second[] = 2; }, [0]));
show(fn () => by_reference(function ($first, $second) { $first = $second = 9; }, 0));
show(function () { $n = 1; return [hand_on(function (&$n) { $n++; }, $n), $n]; });

echo "-- results\n";
show(fn () => expect_int(fn () => 3));
show(fn () => expect_int(fn () => '3'));
show(fn () => expect_int('missing'));
show(fn () => with_temporary(fn () => new Noisy, fn ($noisy) => print('[called] ')));
show(fn () => with_temporary(fn () => new Noisy(true), 'is_object'));
show(fn () => with_temporary(fn () => new Noisy(true), 'is_object'));

echo "-- resolved once, in the scope that passes it\n";
class Owner
{
    public function __construct(private string $name) {}
    public function __destruct() { echo "[$this->name freed] "; }
    public function __call($name, $arguments) { return "__call $name"; }
    private function secret() { return "secret of $this->name"; }
    public function open() { return "open $this->name"; }
    public function share($f) { return new Keeper($f ?? [$this, 'secret']); }
    public function run(Keeper $keeper) { return $keeper->run(); }
}
show(fn () => (new Owner('a'))->share(null)->run());
show(fn () => ($owner = new Owner('b'))->run(new Keeper([$owner, 'secret'])));

echo "-- it owns its object\n";
show(function () {
    $keeper = (new Owner('implied'))->share('Owner::open');
    return [$keeper->run(), $keeper->get()()];
});
show(fn () => (new Owner('private'))->share(null)->get()());
show(function () {
    [$object, $method] = [new Owner('referenced'), 'open'];
    $keeper = new Keeper([&$object, &$method]);
    $object = $method = null;
    return [$keeper->run(), $keeper->get()[1]];
});
show(function () {
    $name = str_repeat('n', 3);
    $keeper = new Keeper([new Owner('forwarded'), &$name]);
    $name[0] = 'x';
    return [$keeper->run(), $keeper->run()];
});
show(function () {
    $noisy = new Noisy;
    keep(function () use ($noisy) { keep(null); echo '[still running] '; return $noisy->throws; });
    unset($noisy);
    return call_kept();
});
show(function () {
    $owner = new class { public $keeper; function __call($name, $arguments) {} };
    $owner->keeper = [new Keeper([$owner, 'missing']), new Noisy];
    unset($owner);
    return gc_collect_cycles() > 0;
});

echo "-- equality\n";
$o = new class { function __call($name, $arguments) {} function m() {} };
show(fn () => [same_callable('strlen', '\STRLEN'), same_callable([$o, 'm'], [$o, 'M']), same_callable([$o, 'a'], [$o, 'a']), same_callable($f, $f)]);
show(fn () => [same_callable('strlen', 'max'), same_callable([$o, 'm'], [clone $o, 'm']), same_callable([$o, 'a'], [$o, 'b']), same_callable($f, clone $f)]);
?>
--EXPECT--
-- named and by reference
[1,"second","c","first"]
Error: Named parameter $d overwrites previous argument
Error: Named parameter $a overwrites previous argument
Error: Unknown named parameter $z
Error: Unknown named parameter $0
{"0":1,"x":"first","y":"second"}
[1,"b",3,"d"]
[[0,1],[0,2]]
[0,0]
[2,2]
-- results
3
TypeError: Return value of the callback must be of type int, string given
TypeError: expect_int(): Argument #1 ($f) must be a valid callback, function "missing" not found or invalid function name
[called] [destroyed] null
[destroyed] Exception: from the destructor
[destroyed] Exception: from the destructor
-- resolved once, in the scope that passes it
[a freed] "secret of a"
[b freed] "__call secret"
-- it owns its object
[implied freed] ["open implied","open implied"]
[private freed] "secret of private"
[referenced freed] ["open referenced","open"]
[forwarded freed] ["__call nnn","__call nnn"]
[still running] [destroyed] false
[destroyed] true
-- equality
[true,true,true,true]
[false,false,false,false]
