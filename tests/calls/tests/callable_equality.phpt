--TEST--
Callables are equal if the closures that PHP makes of them are
--FILE--
<?php
class Base {
    function m() {}
    function n() {}
    static function s() {}
    private function hidden() {}
    function reveal() { return $this->hidden(...); }
    function __call($name, $arguments) {}
    static function __callStatic($name, $arguments) {}
}
class Child extends Base {
    function m() {}
    function inherited() { return parent::m(...); }
}
function plain() {}
[$a, $b, $list, $native] = [new Base, new Child, new ArrayObject, adder(1)];
$make = fn () => [
    'plain', plain(...), 'strlen', strlen(...), [$a, 'm'], $a->M(...), $a->n(...), $b->m(...), $b->n(...), $b->inherited(),
    'Base::s', Base::s(...), $a->s(...), Child::s(...), [$a, 'x'], $a->x(...), $a->y(...), 'Base::x', Base::x(...),
    Child::x(...), [$a, 'hidden'], $a->hidden(...), $a->reveal(), [$list, 'count'], $list->count(...),
    fn () => 1, adder(1), clone $native,
];
$equal = 0;
foreach ($make() as $i => $left) {
    foreach ($make() as $j => $right) {
        $expected = Closure::fromCallable($left) == Closure::fromCallable($right);
        if (same_callable($left, $right) !== $expected) echo "$i and $j differ\n";
        $equal += $expected;
    }
}
var_dump($equal);
?>
--EXPECT--
int(46)
