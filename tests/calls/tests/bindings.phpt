--TEST--
Typed bindings to functions, classes and interfaces, autoloaded ones included
--FILE--
<?php
require __DIR__ . '/twin.inc';

const SOURCES = [
    'Psr\Log\LoggerInterface' => 'namespace Psr\Log; interface LoggerInterface { function info($message, array $context = []); }',
    'App\Counting' => 'namespace App; interface Counting extends \Psr\Log\LoggerInterface, \Countable {}',
    'App\Refused' => 'namespace App; class Refused extends \Exception {}',
    'App\Money' => 'namespace App; class Money {
        const CURRENCY = "EUR";
        public static $madeCount = 0;
        function __construct(public int $cents) { self::$madeCount++; }
        static function fromText(string $text) { return new static($text); }
        function plus(self $other) { return new self($this->cents + $other->cents); }
    }',
];

echo (new ReflectionFunction('log_hello'))->getParameters()[0]->getType(), ' ', (new ReflectionFunction('make_money'))->getReturnType(), "\n";
show(fn () => log_hello(new stdClass));
show('make_money');
show('bound_functions');

spl_autoload_register(function ($class) { echo "[loading $class] "; eval(SOURCES[$class]); });
eval('namespace App; function helper() { return 42; }');
show('bound_functions');
show(fn () => log_and_count(eval('return new class implements App\Counting {
    function info($message, array $context = []) { echo "[$message] "; }
    function count(): int { return 1; }
};')));
show(fn () => [count_of(new ArrayObject([1, 2])), count_of(new Trio), count(new Trio)]);
show('make_money');
show(fn () => describe_money(new App\Money(3)));
show(fn () => describe_money(new stdClass));
show('refuse');
?>
--EXPECT--
Psr\Log\LoggerInterface App\Money
TypeError: log_hello(): Argument #1 ($logger) must be of type Psr\Log\LoggerInterface, stdClass given
Error: Class "App\Money" not found
Error: Call to undefined function App\helper()
"abab 7 42"
[loading App\Counting] [loading Psr\Log\LoggerInterface] [hello] 1
[2,3,3]
[loading App\Money] {"cents":124}
"3 EUR, one of 5"
TypeError: describe_money(): Argument #1 ($money) must be of type App\Money, stdClass given
[loading App\Refused] App\Refused: no
