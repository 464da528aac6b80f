--TEST--
Abstract classes, private constructors, and private and readonly properties
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('modifiers', <<<'PHP'
    new Shape('cm')
    Shape::inMetres()
    Shape::kind()
    new Square(2)
    [Square::of(3)->label(), Square::kind(), count(Square::of(1)), (new ReflectionClass('Square'))->isInstantiable()]
    class Dot extends Shape { protected function area(): float { return 0.5; } static function kind(): string { return 'dot'; } function count(): int { return 0; } }
    [(new Dot('mm'))->label(), Dot::inMetres()->label(), Dot::kind()]
    (new Dot('mm'))->area()
    array_map(fn($name) => (new ReflectionMethod('Shape', $name))->getModifiers(), ['area', 'kind', 'label', 'count'])
    [(new ReflectionClass('Shape'))->getModifiers(), (new ReflectionClass('Square'))->getModifiers()]
    $account = new Account(1, 'Ann'); return [$account->id, $account->append('e')->replace('Bo')->append('b')];
    $account->pin
    $account->pin = '0';
    unset($account->pin);
    $account->id = 2;
    $account->id++;
    $alias = &$account->id;
    unset($account->id);
    $account->renumber(2);
    $account->__construct(2, 'Cy');
    [$account, isset($account->pin), get_object_vars($account), (new ReflectionProperty('Account', 'id'))->getModifiers()]
    $blank = (new ReflectionClass('Account'))->newInstanceWithoutConstructor(); $blank->id = 1;
    $blank->renumber(9); return $blank->id;
PHP);
compare_fatal('modifiers', <<<'PHP'
    class A extends Shape { function count(): int {} static function kind(): string {} }
    abstract class A extends Shape { function label(): string {} }
    abstract class A extends Shape { function kind(): string {} }
    class A extends Account { public int $id; }
PHP);
?>
--EXPECTF--
compared
Class A contains 1 abstract method and must therefore be declared abstract or implement the remaining method%S (Shape::area)
Cannot override final method Shape::label()
Cannot make static method Shape::kind() non static in class A
Cannot redeclare readonly property Account::$id as non-readonly A::$id
