--TEST--
Virtual properties in dumps, subclasses, hot loops and on errors
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Lazy extends Gauge { public function __construct() {} }
class Shadow extends Gauge { public int $hidden = 5; public float $guarded; }
class Listed extends Square implements IteratorAggregate { public function getIterator(): Iterator { yield 'own' => 1; } }
#[AllowDynamicProperties] class Open extends Square {}
class Stored { public int $level = 0; }

show_all([
    'var_dump' => fn () => var_dump(new Gauge()),
    'no methods' => fn () => get_class_methods('Gauge'),
    'Rust subclass' => function () { $d = new Dial(); $d->name = 'x'; $d->level = 2; return [$d->name, $d->marks, $d->doubleLevel]; },
    'redeclared' => function () { $s = new Shadow(); $s->hidden++; return [$s->hidden, $s->guarded]; },
    'Traversable subclass' => fn () => iterator_to_array(new Listed()),
    'no state' => function () { $s = new Square(); $s->area = 16; $copy = clone $s; return [$copy, $copy == $s, serialize($s), unserialize(serialize($s))->area]; },
    'result of a coerced assignment' => function () { $g = new Gauge(); return [$g->level = '5', $g->name = 6.5]; },
    'setter refuses' => function () { $g = new Gauge(); $g->doubleLevel = 3; },
    'element refused' => function () { $g = new Gauge(); $g->tags = [1]; },
    'not constructed' => fn () => (new Lazy())->level,
    'dump, not constructed' => fn () => var_dump(new Lazy()),
    'json, not constructed' => fn () => json_encode(new Lazy()),
    'panic' => function () { $s = new Square(); $s->side = -1; try { $s->area; } catch (Error $e) { return str_contains($e->getMessage(), 'a negative side'); } },
    'ArrayObject' => function () { try { set_error_handler(fn () => true, E_DEPRECATED); new ArrayObject(new Square()); } catch (InvalidArgumentException) { return 'refused'; } finally { restore_error_handler(); } },
    'old value is destroyed afterwards' => function () {
        $g = new Gauge();
        $g->peer = new class($g) { function __construct(private Gauge $g) {} function __destruct() { echo $this->g->level, ' '; } };
        $g->peer = null;
    },
    'collected' => function () { $g = new Gauge(); $g->peer = $g; $weak = WeakReference::create($g); unset($g); gc_collect_cycles(); return $weak->get(); },
    'added in a loop' => function () { $s = new Open(); foreach ($s as $name => $value) { echo "$name "; $s->late = 1; } },
    'one site, several classes' => function () {
        $objects = [new Gauge(), new Stored(), new Dial()];
        for ($i = 0; $i < 600; $i++) { $o = $objects[intdiv($i, 100) % 3]; $o->level = $o->level + 1; $o->level += 1; $o->level++; }
        return array_column($objects, 'level');
    },
]);
?>
--EXPECT--
var_dump: object(Gauge)(10) { ["unit"]=> string(3) "kPa" ["level"]=> int(1) ["name"]=> string(1) "a" ["tags"]=> array(0) { } ["peer"]=> NULL ["serial"]=> int(7) ["guarded":protected]=> float(0.5) ["hidden":"Gauge":private]=> bool(true) ["doubleLevel"]=> int(2) ["limit"]=> int(9) } null
no methods: ["__construct"]
Rust subclass: ["dial",[1,2],4]
redeclared: [6,0.5]
Traversable subclass: {"own":1}
no state: [{"side":4,"area":16},true,"O:6:\"Square\":1:{s:4:\"side\";i:4;}",16]
result of a coerced assignment: [5,"6.5"]
setter refuses: ValueError: Property Gauge::$doubleLevel must be even
element refused: TypeError: Property Gauge::$tags at [0] must be of type string, int given
not constructed: Error: The Gauge object has not been initialized by its constructor
dump, not constructed: object(Lazy)(1) { ["unit"]=> string(3) "kPa" } null
json, not constructed: Error: The Gauge object has not been initialized by its constructor
panic: true
ArrayObject: "refused"
old value is destroyed afterwards: 1 null
collected: null
added in a loop: side area late null
one site, several classes: [601,600,601]
