--TEST--
Properties and constants behave as they do for PHP code in the same scope
--FILE--
<?php
require __DIR__ . '/accessor.inc';

class Untyped { public $before, $x = 1; }
class Typed { public int $x = 1; public ?int $bound = 2; }
class Widening { public float $x = 1; }
class Unset_ { public int $x; }
class Frozen { use Accessor; function __construct(public readonly int $x = 1) {} }
class Secret { use Accessor; private $x = 'secret'; }
class Shadow extends Secret { public $x = 'shadow'; }
class Guarded { use Accessor; protected $x = 'guarded'; }
class Magic
{
    use Accessor;
    private $x = 'own';
    // The JIT of PHP 8.4 would leak a new string here, on the side that is written in PHP.
    function __get($name) { return ini_get('opcache.jit') === 'tracing' ? 'got' : "got $name"; }
    function __set($name, $value) { echo "[set $name] "; }
    function __isset($name) { return false; }
}
class Classwide { public static $x = 1; }
$makers = [
    'dynamic' => fn () => (object) ['x' => 1],
    'absent' => fn () => new stdClass,
    'handlers' => fn () => new ArrayObject(['x' => 1], ArrayObject::ARRAY_AS_PROPS),
    'typed reference' => function () { $o = new Untyped; $o->before = new Typed; $o->x = &$o->before->bound; return $o; },
];
foreach (['Untyped', 'Typed', 'Widening', 'Unset_', 'Frozen', 'Secret', 'Shadow', 'Guarded', 'Magic', 'Classwide'] as $class) {
    $makers[$class] = fn () => new $class;
}
foreach ($makers as $label => $make) {
    foreach (['Secret', 'Outsider', 'Guarded', 'Magic', 'Frozen'] as $scope) $scope::compare($label, $make);
}
show(function () { $o = new Untyped; set_x($o, new Noisy(true)); set_x($o, 2); });
show(fn () => get_int_x(new Shadow));

class Counter { public static int $x = 1; const x = 'plain'; }
class SubCounter extends Counter { const x = [parent::x, LATER]; }
class Hidden { use Accessor; private static $x = 1; private const x = 'hidden'; }
class Uninitialised { public static int $x; }
enum Letter: string { case x = 'ex'; }
show(fn () => class_constant_x('SubCounter'));
define('LATER', 'later');
foreach (['Counter', 'SubCounter', 'Hidden', 'Uninitialised', 'Letter'] as $class) {
    foreach (['Hidden', 'Outsider'] as $scope) $scope::compareStatic($class);
}
show(function () { $alias = &Counter::$x; set_static_x('SubCounter', 8); return [$alias, get_static_x('Counter')]; });

show('constant_x');
define('x', [1]);
show(fn () => [constant_x(), constant_x(), int_constant('E_WARNING'), int_constant('ArrayObject::ARRAY_AS_PROPS')]);
show(fn () => int_constant('LATER'));
// PHP 8.1's own constant() makes this a fatal error.
show(fn () => int_constant('Nope::X'));
foreach (['ArrayObject::NOPE', 'self::X', 'Nope\X'] as $name) agree($name, fn () => constant($name), fn () => int_constant($name));
?>
--EXPECT--
[destroyed] Exception: from the destructor
TypeError: Property Shadow::$x must be of type int, string given
Error: Undefined constant "LATER"
[8,8]
Error: Undefined constant "x"
[[1],[1],2,2]
TypeError: Constant LATER must be of type int, string given
Error: Class "Nope" not found
