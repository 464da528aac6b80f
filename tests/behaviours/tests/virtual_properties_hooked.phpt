--TEST--
A subclass can put hooks on a virtual property
--SKIPIF--
<?php if (PHP_VERSION_ID < 80400) die("skip needs a later PHP"); ?>
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Hooked extends Gauge {
    public int $own { get => 5; }
    public int $level { get => parent::$level::get() * 10; }
    public string $name { set { parent::$name::set(strtoupper($value)); } }
}

show_all([
    'get' => function () { $h = new Hooked(); $h->level = 2; $h->level += 1; return [$h->level, $h->doubleLevel]; },
    'set' => function () { $h = new Hooked(); $h->name = 'b'; $h->name .= 'c'; return $h->name; },
    'json' => fn () => [json_decode(json_encode(new Hooked()))->level, get_object_vars(new Hooked())['own']],
    'reflection' => fn () => [(new ReflectionProperty('Hooked', 'level'))->isInitialized(new Hooked()), (new ReflectionProperty('Gauge', 'limit'))->isProtectedSet()],
]);
?>
--EXPECT--
get: [210,42]
set: "BC"
json: [10,5]
reflection: [true,true]
