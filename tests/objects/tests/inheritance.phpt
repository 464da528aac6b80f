--TEST--
Rust and PHP classes extend Rust classes as they would PHP ones
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('inheritance', <<<'PHP'
    $dog = new Dog('Rex'); return [$dog->name(), $dog->describe(), $dog->legs, (new Animal('Tom'))->describe()];
    [$dog->learn('sit')->rename('Max')->learn('stay')->same() === $dog, $dog->knight(), $dog->describe()]
    $dog->legs = 2; return $dog->describe();
    introduce($dog, new Animal('Tom'), new Poodle('Fifi'), $dog)
    $show = new ShowPoodle(3); return [$show->prizes(), $show->learn('bow')->describe()];
    [$dog->offspring()::class, $dog->offspring()->name(), (new Animal('Tom'))->offspring()->name(), $dog->toy()::class]
    [Animal::SOUND, Dog::SOUND, Poodle::SOUND, Dog::KINGDOM, Dog::LIVES, Pet::LIVES]
    $names = class_implements($show); ksort($names); return [$names, class_parents($show), class_implements('Pet')];
    [Animal::named('a')::class, Poodle::named('b')::class, Poodle::named('b')->describe()]
    class Cat extends Animal { const SOUND = 'miaow'; public $extra = 1; function name(): string { return 'the ' . parent::name(); } }
    $cat = Cat::named('Kit'); return [$cat::class, $cat->name(), $cat->extra, $cat->same()::class, $cat::SOUND];
    array_map('Cat::named', ['x'])[0]::class
    (new ReflectionMethod('Animal', 'named'))->invoke(null, 'x')::class
    array_map(fn($name) => (string) (new ReflectionMethod('Dog', $name))->getReturnType(), ['same', 'learn', 'named', 'toy'])
    (string) (new ReflectionMethod('Pet', 'rename'))->getReturnType()
    array_map(fn($class) => (new ReflectionProperty($class, 'secret'))->getValue($dog), ['Animal', 'Dog'])
    $dog->secret
    (new Animal('Tom'))->legs
    new Pet
PHP);
compare_fatal('inheritance', <<<'PHP'
    class A extends ShowPoodle {}
    class A extends Animal { const KINGDOM = 'x'; }
    class A extends Animal { function same(): Animal {} }
    class A extends Animal { protected string $legs; }
PHP);
?>
--EXPECTF--
compared
Class A %s final class %rShowPoodle|\(ShowPoodle\)%r
A::KINGDOM cannot override final constant Animal::KINGDOM
Declaration of A::same(): Animal must be compatible with Animal::same(): static
Type of A::$legs must be int (as in class Animal)
