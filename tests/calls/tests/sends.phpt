--TEST--
Sends find what PHP finds, from each scope and for any number of classes
--FILE--
<?php
require __DIR__ . '/twin.inc';

/** Gives a class both ways of calling from its own scope. */
trait Sender
{
    static function compare(object $target): void
    {
        $label = $target::class . ' from ' . self::class;
        agree($label, fn () => $target->Ping(1), fn () => ping($target), fn () => send_named($target, 'Ping', 1));
        agree("$label responds", fn () => is_callable([$target, 'Ping']), fn () => pings($target), fn () => responds($target, 'PING'));
    }
}
class Outsider { use Sender; }
class Open { function ping($n) { return "open $n " . static::class; } }
class Inherits extends Open {}
class Guarded { use Sender; protected function ping() { return 'guarded'; } }
class GuardedChild extends Guarded { use Sender; }
class Secret { use Sender; private function ping() { return 'secret'; } }
class SecretChild extends Secret { use Sender; function ping() { return 'shadowing'; } }
class SecretHeir extends Secret {}
class Forwarding { use Sender; private function ping() { return 'direct'; } function __call($name, $arguments) { return [$name, $arguments]; } }
class Classy { static function ping() { return static::class; } }
class ClassyChild extends Classy {}
// Its parent looks methods up in a way of its own.
class Wrapping extends IteratorIterator { use Sender; private function ping() { return 'wrapping'; } }

$targets = [new Open, new Inherits, new Guarded, new GuardedChild, new Secret, new SecretChild, new SecretHeir,
    new Forwarding, new ClassyChild, new stdClass, fn () => 1, new Wrapping(new EmptyIterator)];
foreach ($targets as $target) {
    foreach (['Secret', 'Outsider', 'Guarded', 'SecretChild', 'GuardedChild', 'Forwarding', 'Wrapping', 'Secret'] as $scope) $scope::compare($target);
}
show(fn () => array_map(fn ($target) => outcome(fn () => ping($target)), array_slice($targets, 0, 3)));

$many = [];
for ($i = 0; $i < 300; $i++) $many[] = eval("return new class { function ping(\$n) { return $i + \$n; } };");
foreach ([1, 3, 5, 300] as $count) {
    $objects = array_merge(...array_fill(0, 3, array_slice($many, 0, $count)));
    agree("$count classes", fn () => array_map(fn ($o) => $o->ping(1), $objects), fn () => array_map('ping_int', $objects));
}

show(fn () => ping_int(new Open));
show(fn () => send_named(fn ($a) => $a * 2, '__invoke', 4));
show(fn () => [responds(fn () => 1, '__invoke'), responds(new Open, "ping\0")]);
// This iterator hands methods that it lacks to the object inside it.
show(fn () => ping(new RecursiveIteratorIterator(new class([]) extends RecursiveArrayIterator { function ping() { return 'inner'; } })));

echo "-- one selector as a method and as a property\n";
$both = new class { public $Ping = 'property'; function ping() { return 'method'; } };
show(fn () => [ping($both), ping_property($both), ping($both), ping_property($both)]);

echo "-- a method written in Rust sends from its class's scope\n";
show(fn () => (new class extends Elder { function ping() { return 'public'; } })->poke());
class Reserved extends Elder { private function ping() {} }
show(fn () => (new Reserved)->poke());
?>
--EXPECT--
["\"open 1 Open\"","\"open 1 Inherits\"","Error: Call to protected method Guarded::Ping() from global scope"]
TypeError: Return value of Open::Ping() must be of type int, string given
8
[true,false]
"inner"
-- one selector as a method and as a property
["method","property","method","property"]
-- a method written in Rust sends from its class's scope
"public"
Error: Call to private method Reserved::Ping() from scope Elder
