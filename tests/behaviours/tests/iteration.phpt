--TEST--
foreach and getIterator() are safe, independent and overridable
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

function dict(string $class = 'Dict'): Dict { $d = new $class(); [$d['a'], $d['b'], $d['c']] = [1, 2, 3]; return $d; }
class Reversed extends Dict {
    public function getIterator(): Iterator { yield from array_reverse(iterator_to_array(parent::getIterator())); }
}
class Unchanged extends Dict {}
class Lazy extends Pump { public function __construct() {} }

show_all([
    'all' => fn () => [iterator_to_array(dict()), [...dict('Unchanged')], iterator_to_array(dict('Loud'))],
    'nested' => function () { $d = dict(); foreach ($d as $x => $_) foreach ($d as $y => $_) echo "$x$y "; },
    'changed' => function () { $d = dict(); foreach ($d as $key => $_) { echo $key; unset($d['b']); $d['z'] = 1; } },
    'collection dropped' => function () { $d = dict(); foreach ($d as $key => $_) { $d = null; echo $key; } },
    'by hand' => function () {
        $it = dict()->getIterator();
        $seen = [$it::class, $it->key(), $it->current(), $it->current()];
        for ($i = 0; $i < 5; $i++) $it->next();
        array_push($seen, $it->valid(), $it->key(), $it->current());
        $it->rewind();
        return [...$seen, $it->key()];
    },
    'SPL' => fn () => iterator_to_array(new LimitIterator(new IteratorIterator(new Squares()), 2, 3)),
    'override' => fn () => iterator_to_array(dict('Reversed')),
    'copy' => function () { $s = new Snapshot(['a' => 1, 'b' => 2]); foreach ($s as $k => $v) { $s->clear(); echo "$k$v "; } return [...$s]; },
    'by reference' => function () { $d = dict(); foreach ($d as &$value); },
    'not constructed' => fn () => iterator_to_array(new Lazy()),
    'throws' => function () { foreach (new Pump(fn ($i) => $i < 3 ? "x$i" : throw new Exception('dry')) as $x) echo "$x "; },
    're-entered' => function () { $it = (new Pump(function () use (&$it) { $it->next(); }))->getIterator(); try { $it->rewind(); } finally { $it = null; } },
    'fibers' => function () {
        $pump = new Pump(fn ($i) => $i < 3 ? Fiber::suspend($i) : null);
        $fibers = array_map(fn () => new Fiber(fn () => iterator_to_array($pump)), [0, 1, 2]);
        foreach ($fibers as $fiber) $fiber->start();
        foreach (['a', 'b'] as $value) foreach ([0, 1] as $i) $fibers[$i]->resume("$value$i");
        return [$fibers[0]->getReturn(), $fibers[1]->getReturn()];
    },
    'cycle through a loop' => function () {
        $box = new stdClass();
        $box->loop = (function ($pump) { foreach ($pump as $_) yield; })(new Pump(fn () => $box));
        $box->loop->current();
        $weak = WeakReference::create($box);
        unset($box);
        gc_collect_cycles();
        return $weak->get();
    },
    'kept to the end' => fn () => [keep([new stdClass()]), keep(str_repeat('x', 3))],
]);
?>
--EXPECT--
all: [{"a":1,"b":2,"c":3},{"a":1,"b":2,"c":3},{"a":1,"b":2,"c":3}]
nested: aa ab ac ba bb bc ca cb cc null
changed: acznull
collection dropped: abcnull
by hand: ["InternalIterator","a",1,1,false,null,null,"a"]
SPL: {"2":4,"3":9,"4":16}
override: {"c":3,"b":2,"a":1}
copy: a1 b2 []
by reference: Error: An iterator cannot be used with foreach by reference
not constructed: Error: The Pump object has not been initialized by its constructor
throws: x1 x2 Exception: dry
re-entered: Error: Cannot move an iterator while it is moving
fibers: [{"1":"a0","2":"b0"},{"1":"a1","2":"b1"}]
cycle through a loop: null
kept to the end: [1,2]
