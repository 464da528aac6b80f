--TEST--
Static calls, parent calls, new, and functions and classes by name
--FILE--
<?php
require __DIR__ . '/twin.inc';

class A { static function ping($n) { return [self::class, static::class, $n]; } }
class B extends A {}
class C extends B { static function ping($n) { return [parent::ping(1), ping_parent()]; } }
class D extends C {}
class Magic { static function __callStatic($name, $arguments) { return [static::class, $name, $arguments]; } }
class MagicChild extends Magic {}
class Secret { private static function ping() { return 'secret'; } static function own() { return ping_static('Secret'); } }
class Plain { function ping() { return ['plain', static::class]; } }
class Overriding extends Plain { function ping() { return ping_parent(); } }
class Forwarding { function __call($name, $arguments) { return [static::class, $name]; } }
class ForwardingChild extends Forwarding { function ping() {} }
abstract class Unfinished { abstract static function ping(); }
trait Mixin { static function ping() { return 'mixin'; } }

show(fn () => [Secret::own(), Secret::own()]);
foreach (['A', 'B', 'D', 'MagicChild', 'Secret', 'Plain', 'Unfinished', 'Mixin', 'stdClass', 'Absent'] as $class) {
    agree($class, fn () => $class::Ping(1), fn () => ping_static($class));
}
show(fn () => D::ping(1));
show(fn () => ping_as('D', 'A'));
show(fn () => [ping(new Overriding), ping_as(new Overriding, 'Plain'), ping_as(new ForwardingChild, 'Forwarding')]);
show(fn () => ping_as(new Plain, 'Overriding'));
show('ping_parent');
show(fn () => [(new Younger)->describe(), (new class extends Younger {})->describe()]);
class Youngest extends Younger {}
show(fn () => Youngest::origin());

echo "-- new\n";
class Point { function __construct(public $x, public $y = 0) {} }
class Failing { function __construct() { throw new Exception('failed'); } function __destruct() { echo '[destructor] '; } }
class Single { private function __construct() {} static function make() { return create('Single'); } }
enum Suit { case Hearts; }
foreach (['Point', 'Failing', 'Single', 'Unfinished', 'Countable', 'Suit', 'stdClass', 'Closure', 'SplFixedArray', 'Square'] as $class) {
    agree($class, fn () => new $class(1), fn () => create($class), fn () => create($class, [1]));
    agree("$class by name", fn () => new $class(y: 2, x: 1), fn () => create($class, ['y' => 2, 'x' => 1]));
}
show(fn () => [create('Point'), Single::make()::class]);

echo "-- what is missing is looked for again\n";
show('ping_function');
eval('namespace App; function ping($n) { return "pong $n"; }');
show(fn () => [ping_function(), ping_function(), call_named('\STRTOUPPER', 'a'), find_function('App\Ping'), find_function('absent')]);
show('create_lazy');
spl_autoload_register(function ($class) { echo "[loading $class] "; eval('namespace App; class Lazy {}'); });
show(fn () => [create_lazy()::class, create_lazy()::class]);
?>
--EXPECT--
["secret","secret"]
[["A","D",1],["A","D",1]]
["A","D",1]
[["plain","Overriding"],["plain","Overriding"],["ForwardingChild","Ping"]]
Error: Plain does not inherit from Overriding
Error: Cannot use "parent" when no class scope is active
["elder and younger","elder and younger"]
"Some(Elder) as Some(Youngest)"
-- new
[{"x":1,"y":0},"Single"]
-- what is missing is looked for again
Error: Call to undefined function \App\Ping()
["pong 1","pong 1","A","App\\Ping",null]
Error: Class "App\Lazy" not found
[loading App\Lazy] ["App\\Lazy","App\\Lazy"]
