--TEST--
State that no constructor made is an Error, and a second constructor leaks nothing
--FILE--
<?php
require __DIR__ . '/run.inc';
show(<<<'PHP'
    class Stray extends Dog { public $own = 'mine'; function __construct() {} function name(): string { return 'stray'; } }
    $stray = new Stray; return "$stray->own $stray->legs {$stray->name()}";
    $stray->learn('sit')
    introduce($stray)
    (new ReflectionClass('Dog'))->newInstanceWithoutConstructor()->name()
    class Half extends Dog { function __construct() { Animal::__construct('half'); } } return (new Half)->name();
    (new Half)->describe()
    Dog::orphan()
    new Ticket
    (new ReflectionClass('Ticket'))->newInstance()
    class Pass extends Ticket {} new Pass;
    new Unicorn('x')
    Pass::issue(5)->number()
    class Forged extends Ticket { function __construct() {} } (new Forged)->number();
    $dog = new Dog('Rex'); $dog->learn('sit'); $dog->__construct('Max'); return $dog->describe();
    $before = memory_get_usage(); for ($i = 0; $i < 2000; $i++) $dog->__construct('Max'); return memory_get_usage() - $before < 4000;
    states_alive()
    $dog = null; return states_alive();
    (new Animal('a'))->longer(new Animal('bb'))
    (new Account(1, 'a'))->other(new Account(2, 'b'))
    [$a, $b] = [new ShowPoodle(1), new ShowPoodle(2)]; swap_prizes($a, $b); return $a->prizes();
    swap_prizes($a, $a)
    $a->prizes()
PHP);
?>
--EXPECT--
mine 3 stray
Error: The Dog object has not been initialized by its constructor
Error: The Animal object has not been initialized by its constructor
Error: The Animal object has not been initialized by its constructor
half
Error: The Dog object has not been initialized by its constructor
Error: Cannot construct Dog without the state of Animal: give (Self, parent)
Error: Cannot directly construct Ticket
Error: Cannot directly construct Ticket
Error: Cannot directly construct Pass
Error: Cannot directly construct Unicorn
5
Error: The Ticket object has not been initialized by its constructor
Max on 3 legs, animal, dog:
true
2
0
Error: Cannot return a reference to an object of class Animal other than $this
Error: Cannot return a reference to an object of class Account other than $this
2
Error: Cannot use the ShowPoodle object while it is being modified
2
