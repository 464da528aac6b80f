--TEST--
Comparisons look at all state, and at all else that PHP would
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Twin { public function __construct(private int $major, public string $label = '') {} }
$scripts = [];
foreach ([[1, 'a'], [1, 'b'], [2, 'a']] as $i => $left) {
    foreach ([[1, 'a'], [1, 'b'], [2, 'a']] as $j => $right) {
        $scripts["$i $j"] = function ($class) use ($left, $right) {
            [$a, $b] = [new $class(...$left), new $class(...$right)];
            return [$a == $b, $a != $b, $a < $b, $a <= $b, $a > $b, $a <=> $b, in_array($a, [$b]), $a == null, $a == true];
        };
    }
}
show_differences($scripts, 'Version', 'Twin');

#[AllowDynamicProperties]
class Tagged extends Version { public $tag = 0; }
class Lazy extends Version { public function __construct() {} }
function with(object $object, string $name, mixed $value): object { $object->$name = $value; return $object; }
function relation($a, $b): string { return $a == $b ? '==' : ($a < $b ? '<' : ($a > $b ? '>' : 'unordered')); }

show_all([
    'parent state' => fn () => relation(new Release(1, 9), new Release(2, 0)),
    'child state' => fn () => relation(new Release(1, 9), new Release(1, 0)),
    'child that cannot' => fn () => relation(new Nightly(), new Nightly()),
    'itself' => fn () => relation($a = new Nightly(), $a),
    'relatives' => fn () => [relation(new Tagged(1), new Version(2)), relation(new Version(1), new Release(1, 0))],
    'strangers' => fn () => [relation(new Version(1), new stdClass()), relation(new stdClass(), new Version(1))],
    'subclass property' => fn () => [relation(new Tagged(1), new Tagged(1)), relation(new Tagged(1), with(new Tagged(1), 'tag', 1))],
    'dynamic property' => fn () => new Tagged(1) == with(new Tagged(1), 'other', 1),
    'own equality' => fn () => [relation(new Word('a'), new Word('A')), relation(new Word('a'), new Word('b'))],
    'built-in parent' => fn () => [new Marked([1]) == new Marked([1]), new Marked([1]) == new Marked([2]), new Marked() == with(new Marked(), 'marks', 1)],
    'with a string' => fn () => new Version(1) == 'v1""',
    'not constructed' => fn () => new Lazy() == new Lazy(),
    'cycle' => fn () => with($a = new Tagged(1), 'tag', $a) == with($b = new Tagged(1), 'tag', $b),
    'panic' => function () {
        try { return new Touchy() == new Touchy(); } catch (Error $e) { return str_contains($e->getMessage(), 'no comparison'); }
    },
]);
?>
--EXPECT--
9 scripts compared
parent state: "<"
child state: ">"
child that cannot: "unordered"
itself: "=="
relatives: ["<","unordered"]
strangers: ["unordered","unordered"]
subclass property: ["==","<"]
dynamic property: false
own equality: ["==","unordered"]
built-in parent: [true,false,false]
with a string: true
not constructed: Error: The Version object has not been initialized by its constructor
cycle: Error: Nesting level too deep - recursive dependency?
panic: true
