--TEST--
Display is __toString, and Debug shows in dumps only
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Own extends Version { public function __debugInfo(): array { return ['own' => 1]; } }
class Lazy extends Version { public function __construct() {} }
class Renamed extends Version { public function __toString(): string { return 'not ' . parent::__toString(); } }

show_all([
    'string' => fn () => [(string) new Version(1, 'a'), new Version(1) instanceof Stringable, (string) new Renamed(1)],
    'layers' => fn () => var_dump(new Release(1, 2)),
    'print_r' => fn () => print_r(new Stable(1, 'a')),
    'kinds' => fn () => var_dump(new Sample()),
    'elsewhere' => fn () => [new Version(1), (array) new Version(1), get_object_vars(new Version(1))],
    '__debugInfo' => fn () => var_dump(new Own(1)),
    'not constructed' => fn () => var_dump(new Lazy()),
    'built-in parent' => fn () => var_dump(new Marked([1])),
    'panic' => function () {
        foreach ([fn () => print_r(new Touchy(), true), fn () => (string) new Touchy()] as $use) {
            try { $use(); } catch (Error $e) { echo preg_match('/no (dump|text)/', $e->getMessage()); }
        }
    },
]);
?>
--EXPECT--
string: ["v1\"a\"",true,"not v1\"\""]
layers: object(Release)(3) { ["label"]=> string(0) "" ["major"]=> int(1) ["build"]=> int(2) } null
print_r: Stable Object ( [label] => a [major] => 1 ) true
kinds: object(Sample)(5) { ["text"]=> string(7) ""é" { " ["missing"]=> NULL ["present"]=> bool(true) ["shapes"]=> array(2) { [0]=> string(3) "Dot" [1]=> array(1) { ["Circle"]=> array(1) { ["radius"]=> float(1) } } } ["map"]=> array(1) { ["a: b"]=> array(0) { } } } null
elsewhere: [{"label":""},{"label":""},{"label":""}]
__debugInfo: object(Own)(1) { ["own"]=> int(1) } null
not constructed: object(Lazy)(0) { ["label"]=> uninitialized(string) } null
built-in parent: object(Marked)(2) { ["marks"]=> int(0) ["storage":"ArrayObject":private]=> array(1) { [0]=> int(1) } } null
panic: 11null
