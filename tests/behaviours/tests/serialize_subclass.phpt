--TEST--
A subclass's properties come back from unserialize() as a PHP class's do
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Plain { public function __construct(public readonly string $owner, int $balance) {} }
$hooks = PHP_VERSION_ID < 80400 ? 'public $twice = 1;' : 'public int $twice = 1 { set => $value * 2; }';
foreach (['Account', 'Plain'] as $class) {
    eval("#[AllowDynamicProperties] class {$class}Open extends $class { public \$a = 1; public \$b; public int \$typed = 1; $hooks }
        #[AllowDynamicProperties] class {$class}Magic extends $class { function __set(\$name, \$value) { \$this->\$name = \"<\$value>\"; } }
        class {$class}Closed extends $class {}");
}
$make = fn (string $class) => new $class('ann', 1);
$again = fn ($value) => unserialize(serialize($value));

show_differences([
    '__set' => function ($class) use ($make, $again) { $x = $make("{$class}Magic"); $x->q = 'v'; return $again($x)->q; },
    'hook' => function ($class) use ($make, $again) { $x = $make("{$class}Open"); $x->twice = 2; return $again($x)->twice; },
    'references' => function ($class) use ($make, $again) {
        $x = $make("{$class}Open");
        [$x->b = &$x->a, $x->dynamic = &$x->a, $x->{'7'} = 7];
        [$y, $outer] = $pair = $again([$x, &$x->a]);
        $pair[1] = 5;
        return [$y->a, $y->b, $y->dynamic, $y->{'7'}, $x->a];
    },
    'typed reference' => function ($class) use ($make, $again) { $x = $make("{$class}Open"); $x->b = &$x->typed; $again($x)->b = 'text'; },
    'strict' => fn ($class) => unserialize(str_replace('"typed";i:1;', '"typed";s:1:"1";', serialize($make("{$class}Open")))),
    'deprecated' => function ($class) use ($make, $again) { $x = $make("{$class}Closed"); $x->q = 1; return $again($x)->q; },
], 'Account', 'Plain');

show_all([
    'readonly' => fn () => ($x = $make('Account'))->__unserialize($x->__serialize()),
    'virtual' => fn () => (new Odometer)->__unserialize([['miles' => 1], ['miles' => 2]]),
    'a reference is unbound' => function () {
        $x = (new ReflectionClass('AccountOpen'))->newInstanceWithoutConstructor();
        $bound = &$x->typed;
        $x->__unserialize([['balance' => 1], ['typed' => 2]]);
        $bound = 'text';
        return $x->typed;
    },
]);
?>
--EXPECT--
6 scripts compared
readonly: Error: Cannot modify readonly property Account::$owner
virtual: Error: Cannot unserialize value for virtual property Odometer::$miles
a reference is unbound: 2
