--TEST--
Clone copies the state of every layer, the properties and the subclass
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Tagged extends Version {
    public array $tags = ['a'];
    public function __clone() { echo "__clone sees $this "; $this->tags[] = 'copy'; }
}
class Lazy extends Version { public function __construct() {} }
class Sulky extends Version { public function __clone() { throw new Exception('no'); } }
class Noisy extends Touchy { public function __destruct() { echo 'destructed '; } }
class Plain extends Word { public $extra = 1; }

show_all([
    'independent' => function () {
        $a = new Version(1, 'a');
        $b = clone $a;
        $b->bump();
        $b->label = 'b';
        return ["$a", "$b"];
    },
    'outlives the original' => fn () => (string) clone new Version(1, 'a'),
    'in Rust' => function () {
        $a = new Version(1, 'a');
        $b = $a->copy();
        $a->label = 'changed';
        return "$b";
    },
    'uninitialised property' => function () {
        $a = new Version(1);
        unset($a->label);
        return [(array) clone $a, (array) $a->copy()];
    },
    'reference' => function () {
        $a = new Version(1, 'a');
        $label = &$a->label;
        $b = clone $a;
        $label = 'shared';
        return "$b";
    },
    'PHP subclass' => fn () => [($b = clone new Tagged(2))::class, $b->tags],
    'both layers' => fn () => clone new Release(1, 2) == new Release(1, 2),
    'child with no state' => fn () => [($b = clone new Stable(3))::class, "$b"],
    'child that cannot' => fn () => clone new Nightly(),
    'not constructed' => fn () => (string) clone new Lazy(),
    '__clone throws' => fn () => clone new Sulky(1),
    'panic' => function () {
        $a = new Noisy();
        try { clone $a; } catch (Error $e) { echo str_contains($e->getMessage(), 'no clone') ? 'caught ' : $e; }
    },
    'no state' => fn () => [($b = clone new Plain('A'))::class, $b == new Plain('a')],
    'built-in parent' => function () {
        $a = new Marked([1]);
        $a->marks = 4;
        $b = clone $a;
        $b->marks++;
        $b[] = 2;
        return [$a->marks, $b->marks, count($a), count($b)];
    },
]);
?>
--EXPECT--
independent: ["v1\"a\"","v2\"b\""]
outlives the original: "v1\"a\""
in Rust: "v1\"a\""
uninitialised property: [[],[]]
reference: "v1\"shared\""
PHP subclass: __clone sees v2"" ["Tagged",["a","copy"]]
both layers: true
child with no state: ["Stable","v3\"\""]
child that cannot: Error: Trying to clone an uncloneable object of class Nightly
not constructed: Error: The Version object has not been initialized by its constructor
__clone throws: Exception: no
panic: caught destructed null
no state: ["Plain",true]
built-in parent: [4,5,1,2]
