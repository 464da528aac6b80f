--TEST--
A relative callable that goes to a magic method still does so when it is given back to PHP
--INI--
error_reporting=E_ALL & ~E_DEPRECATED
--FILE--
<?php
require __DIR__ . '/twin.inc';

class Base {
    function __call($name, $arguments) { return ['call', $this::class, $name, $arguments]; }
    static function __callStatic($name, $arguments) { return ['static', static::class, $name, $arguments]; }
}
class Child extends Base {
    static function shadowed() { return 'shadow'; }
    static function fromClass($callable) { return [Closure::fromCallable($callable), (new Keeper($callable))->get()]; }
    function fromObject($callable) { return [Closure::fromCallable($callable), (new Keeper($callable))->get()]; }
}
class Grandchild extends Child {}

foreach (['self::nope', 'static::zz', ['parent', 'nope'], 'parent::shadowed', 'Base::nope', ['Base', 'nope']] as $callable) {
    foreach ([Grandchild::fromClass($callable), (new Grandchild)->fromObject($callable)] as [$twin, $ours]) {
        agree(json_encode($callable), fn () => $twin(1, [2]), fn () => $ours(1, [2]), fn () => by_tuple($ours, 1, [2]));
        $types[] = get_debug_type($ours);
    }
    echo implode(' ', array_splice($types, 0)), "\n";
}
show(fn () => $ours(1, named: 'two'));
show(fn () => (new Grandchild)->fromObject([new Child, 'nope'])[1][1]);
show(fn () => (string) (new ReflectionFunction($ours))->getParameters()[0]);
?>
--EXPECT--
Closure Closure
Closure Closure
Closure Closure
Closure Closure
string Closure
array Closure
["call","Grandchild","nope",{"0":1,"named":"two"}]
"nope"
"Parameter #0 [ <optional> ...$arguments ]"
