--TEST--
One extension adds state to the classes of another
--FILE--
<?php
require __DIR__ . '/run.inc';
$lines = var_export(<<<'PHP'
    $dog = new GuideDog('Rex'); $dog->note('a'); return $dog->learn('sit')->note('b') . ' ' . $dog->describe();
    introduce($dog)
    clone $dog
    try { throw new Missing('/a'); } catch (HttpFailure $e) { return "{$e->note(1)} {$e->path()} {$e->status()} {$e->getMessage()}"; }
    $storage = new NotedStorage('tag'); $storage[$dog] = 1; $storage->note(1); $copy = clone $storage;
    "{$copy->note(2)} {$copy->note(3)} {$storage->note(2)} {$copy->tag()} {$copy[$dog]}"
    (new Queen)->turn()->name . ' ' . (new Queen)->suit->name
    $dog->note($storage); $storage->retag($copy); $copy->note($dog); $e->note($e); return states_alive();
    $dog = $e = $storage = $copy = null; gc_collect_cycles(); return states_alive();
PHP, true);
$self = var_export(__DIR__ . '/run.inc', true);
echo elsewhere("require $self; show($lines);", getenv('HOWDAH_EXTENSION'), library('objects_guest'));
?>
--EXPECT--
2 Rex on 3 legs, animal, dog: sit
Rex
Error: Trying to clone an uncloneable object of class GuideDog
1 /a 404 status 404
2 3 2 tag 1
Spades Hearts
5
0
