--TEST--
Virtual properties behave as PHP 8.4's do, on every version
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

require __DIR__ . '/gauge.inc';

function inside(object $object, Closure $body): mixed {
    $child = "Child_" . $object::class;
    class_exists($child) || eval("class $child extends " . $object::class . ' { public $own = 1; }');
    return $body->call(new $child());
}
$steps = [
    'read' => fn ($g) => [$g->level, $g->name, $g->tags, $g->peer, $g->doubleLevel, $g->{'ser' . 'ial'}],
    'write' => function ($g) { $g->doubleLevel = 8; $g->tags = ['x']; $g->reset = 'b'; return [$g->level, $g->tags, $g->name]; },
    'compound' => function ($g) { $g->level += 2; $g->name .= 'b'; $g->peer ??= new stdClass(); return [$g->level++, --$g->level, $g->name, $g->peer]; },
    'coerced' => function ($g) { $g->level = '5'; $g->name = 6; return [$g->level, $g->name]; },
    'strict' => fn ($g) => eval('declare(strict_types=1); try { $g->level = "5"; } catch (TypeError $e) { return $e::class; }'),
    'wrong type' => function ($g) { try { $g->level = []; } catch (TypeError $e) { return [$e::class, $g->level]; } },
    'read-only' => function ($g) { $g->serial = 1; },
    'read-only, compound' => function ($g) { $g->serial++; },
    'write-only' => fn ($g) => $g->reset,
    'isset' => fn ($g) => [isset($g->level), isset($g->peer), isset($g->guarded), empty($g->tags), empty($g->name), $g->peer ?? 'none', isset($g->name[0])],
    'isset of write-only' => fn ($g) => isset($g->reset),
    'unset' => function ($g) { unset($g->level); },
    'element' => function ($g) { $g->tags[] = 'x'; },
    'reference' => function ($g) { $level = &$g->level; },
    'argument by reference' => fn ($g) => sort($g->tags),
    'through an object' => function ($g) { $g->peer = new stdClass(); $g->peer->a = 1; return $g->peer; },
    'protected' => fn ($g) => $g->guarded,
    'private' => function ($g) { $g->hidden = false; },
    'protected setter' => function ($g) { $g->limit = 1; },
    'in a subclass' => fn ($g) => inside($g, function () { $this->guarded += 1; $this->limit = 2; return [$this->guarded, $this->limit, isset($this->hidden)]; }),
    'json' => fn ($g) => $g,
    'json cycle' => function ($g) { $g->peer = $g; try { return [json_encode($g), json_last_error_msg()]; } finally { $g->peer = null; } },
    'json twice' => fn ($g) => json_encode([$g, $g]) === '[' . json_encode($g) . ',' . json_encode($g) . ']',
    'get_object_vars' => fn ($g) => get_object_vars($g),
    'get_object_vars inside' => fn ($g) => inside($g, fn () => get_object_vars($this)),
    'foreach' => function ($g) { foreach ($g as $name => $value) { $g->doubleLevel = 6; echo $name, '=', json_encode($value), ' '; } },
    'foreach inside' => fn ($g) => inside($g, function () { foreach ($this as $name => $_) echo "$name "; }),
    'foreach by reference' => function ($g) { foreach ($g as &$value); },
    'array cast' => fn ($g) => [(array) $g, get_mangled_object_vars($g)],
    'var_export' => fn ($g) => ltrim(var_export($g, true), '\\'),
    'reflection' => function ($g) {
        $level = new ReflectionProperty($g, 'level');
        $level->setValue($g, 4);
        $all = array_map(fn ($p) => $p->getType() . " $p->name", (new ReflectionClass($g))->getProperties());
        return [$level->getValue($g), $level->isInitialized($g), (new ReflectionProperty($g, 'hidden'))->getValue($g), property_exists($g, 'reset'), implode(', ', $all)];
    },
];
show_all(array_map(fn ($step) => fn ($class) => $step(new $class()), $steps), 'Gauge', twin());
?>
--EXPECT--
read: [1,"a",[],null,2,7]
write: [4,["x"],"b"]
compound: [3,3,"ab",{}]
coerced: [5,"6"]
strict: "TypeError"
wrong type: ["TypeError",1]
read-only: Error: Property C::$serial is read-only
read-only, compound: Error: Property C::$serial is read-only
write-only: Error: Property C::$reset is write-only
isset: [true,false,false,true,false,"none",true]
isset of write-only: Error: Property C::$reset is write-only
unset: Error: Cannot unset hooked property C::$level
element: Error: Indirect modification of C::$tags is not allowed
reference: Error: Indirect modification of C::$level is not allowed
argument by reference: Error: Indirect modification of C::$tags is not allowed
through an object: {"a":1}
protected: Error: Cannot access protected property C::$guarded
private: Error: Cannot access private property C::$hidden
protected setter: Error: Cannot modify protected(set) property C::$limit from global scope
in a subclass: [1.5,2,false]
json: {"unit":"kPa","level":1,"name":"a","tags":[],"peer":null,"serial":7,"doubleLevel":2,"limit":9}
json cycle: [false,"Recursion detected"]
json twice: true
get_object_vars: {"unit":"kPa","level":1,"name":"a","tags":[],"peer":null,"serial":7,"doubleLevel":2,"limit":9}
get_object_vars inside: {"unit":"kPa","level":1,"name":"a","tags":[],"peer":null,"serial":7,"guarded":0.5,"doubleLevel":2,"limit":9,"own":1}
foreach: unit="kPa" level=3 name="a" tags=[] peer=null serial=7 doubleLevel=6 limit=9 null
foreach inside: unit level name tags peer serial guarded doubleLevel limit own null
foreach by reference: Error: Cannot create reference to property C::$level
array cast: [{"unit":"kPa"},{"unit":"kPa"}]
var_export: "C::__set_state(array(\n 'unit' => 'kPa',\n 'level' => 1,\n 'name' => 'a',\n 'tags' => \n array (\n ),\n 'peer' => NULL,\n 'serial' => 7,\n 'guarded' => 0.5,\n 'hidden' => true,\n 'doubleLevel' => 2,\n 'limit' => 9,\n))"
reflection: [4,true,true,true,"string unit, int level, string name, array tags, ?object peer, int serial, float guarded, bool hidden, int doubleLevel, string reset, int limit"]
