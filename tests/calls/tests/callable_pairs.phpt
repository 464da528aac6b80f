--TEST--
An object and a method name resolve as the engine resolves them
--FILE--
<?php
require __DIR__ . '/twin.inc';

class Base
{
    public function plain() { return 1; }
    public function Overridden() { return 2; }
    public function called() { return strlen(static::class); }
    public static function classwide() { return 10 + strlen(static::class); }
    protected function guarded() { return 3; }
    private function widened() { return 4; }

    public function check(string $name, string $label): void
    {
        $pair = [$this, $name];
        agree("$label from inside", fn () => call_user_func($pair), fn () => expect_int($pair));
    }
}

class Derived extends Base
{
    public function overridden() { return 5; }
    public function widened() { return 6; }
    public function __call($name, $arguments) { return 7; }
}

foreach (['plain', 'PLAIN', 'overridden', 'called', 'classwide', 'guarded', 'widened', 'missing', str_repeat('n', 300)] as $name) {
    $pair = [new Derived, $name];
    agree($name, fn () => call_user_func($pair), fn () => expect_int($pair), fn () => expect_int(array_reverse($pair, true)));
    $pair[0]->check($name, $name);
}
show(fn () => expect_int([new ArrayObject([1, 2]), 'count']));
show(fn () => expect_int([fn () => 8, '__invoke']));
?>
--EXPECT--
2
8
