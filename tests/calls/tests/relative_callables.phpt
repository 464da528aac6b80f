--TEST--
A callable that names self, parent or static goes back to PHP as one that works anywhere
--INI--
error_reporting=E_ALL & ~E_DEPRECATED
--FILE--
<?php
class Base { public static function name() { return 'base'; } }
class Child extends Base {
    public static function name() { return 'child'; }
    public static function keep($callable) { return new Keeper($callable); }
}
foreach (['self::name', 'PARENT::name', 'static::name', ['self', 'name'], ['parent', 'name'], 'Base::name'] as $callable) {
    $result = Child::keep($callable)->get();
    echo get_debug_type($result), ' ', $result(), "\n";
}
?>
--EXPECT--
Closure child
Closure base
Closure child
Closure child
Closure base
string base
