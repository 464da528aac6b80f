--TEST--
Rust classes with state extend built-in classes
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('built_in', <<<'PHP'
    try { throw new NotFound('/a'); } catch (RuntimeException $e) { return [$e::class, $e->getMessage(), $e->getCode(), $e->getLine(), $e->status(), $e->path()]; }
    clone $e
    class Gone extends NotFound { public $extra = 1; } $e = new Gone('/b'); return [$e->path(), $e->extra];
    $array = new TaggedArray('t', ['a' => 1]); $array['b'] = 2; return [$array->tag(), count($array), iterator_to_array($array), isset($array['a'])];
    $copy = clone $array; $copy['c'] = 3; $copy->retag('u'); return [$array->tag(), $copy->tag(), $array->getArrayCopy(), $copy->getArrayCopy()];
    $date = new TaggedDate('t', '2020-01-02 UTC'); return [$date->format('c'), $date->tag(), (clone $date)->tag(), (clone $date)->format('c')];
    [$date < new DateTime('2021-01-01'), new DateTime('2021-01-01') > $date, $date == new DateTime('2020-01-02 UTC')]
    [$date->modify('+1 day')->format('c'), $date->diff($date->modify('+3 days'))->days]
    new TaggedDate('t', 'nonsense')
    $storage = new TaggedStorage('t'); $storage[$date] = 1; return [count($storage), $storage[$date], (clone $storage)->tag(), count(clone $storage)];
    $record = new TaggedRecord('t'); $record->a = 1; return [(clone $record)->a, (clone $record)->tag(), json_encode($record)];
    $stack = PlainStack::fresh(); $stack->push(1); return [$stack->top(), serialize($stack), count(clone $stack)];
    $storage[$storage] = 1; $storage->retag($storage); $weak = WeakReference::create($storage); $storage = null; gc_collect_cycles(); return $weak->get();
    $array->retag($array); $weak = WeakReference::create($array); $array = null; gc_collect_cycles(); return $weak->get();
    $copy['self'] = $copy; $weak = WeakReference::create($copy); $copy = null; gc_collect_cycles(); return $weak->get();
PHP);
gc_collect_cycles();
show(<<<'PHP'
    states_alive()
    (new NotFound('/'))->level->name
    (new TaggedDate('t', 'now'))->modify('+1 day')->tag()
    $later = (new ReflectionMethod('DateTimeImmutable', 'modify'))->invoke(new TaggedDate('t', 'now'), '+1 day'); return $later->tag();
    $later->__construct('t', 'now');
    (clone $later)::class
    serialize(new TaggedArray('t', []))
    @new ArrayObject(new TaggedArray('t', []))
    class Lazy extends HttpFailure { function __construct() {} } return (new Lazy)->status();
    $before = memory_get_usage(); for ($i = 0; $i < 2000; $i++) clone new TaggedArray($i, [$i]); return memory_get_usage() - $before < 4000;
    $GLOBALS['survivor'] = $survivor = new TaggedStorage(new TaggedArray(1, [])); $survivor[$survivor] = 1; return states_alive();
PHP);
?>
--EXPECT--
compared
0
High
t
Error: The TaggedDate object has not been initialized by its constructor
Error: Cannot construct an object of class TaggedDate that its parent class has made
TaggedDate
Exception: Serialization of 'TaggedArray' is not allowed
InvalidArgumentException: Overloaded object of type TaggedArray is not compatible with ArrayObject
Error: The HttpFailure object has not been initialized by its constructor
true
2
