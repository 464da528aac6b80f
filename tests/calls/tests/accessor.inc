<?php
require __DIR__ . '/twin.inc';

/** Gives a class both ways of using properties and constants from its own scope. */
trait Accessor
{
    static function compare(string $label, callable $make): void
    {
        $label .= ' from ' . self::class;
        agree("get $label", fn () => $make()->x, fn () => get_x($make()), fn () => get_named($make(), 'x'));
        agree("isset $label", fn () => isset($make()->x), fn () => isset_x($make()));
        agree("unset $label",
            function () use ($make) { $o = $make(); unset($o->x); return $o->x; },
            function () use ($make) { $o = $make(); unset_x($o); return get_x($o); });
        foreach ([5, '6', 'text', null, [1]] as $value) {
            agree("set $label",
                function () use ($make, $value) { $o = $make(); $o->x = $value; return [(array) $o, $o->x]; },
                function () use ($make, $value) { $o = $make(); set_x($o, $value); return [(array) $o, $o->x]; });
        }
    }

    static function compareStatic(string $class): void
    {
        $label = "$class from " . self::class;
        agree("constant $label", fn () => $class::x, fn () => class_constant_x($class));
        agree("get $label", fn () => $class::$x, fn () => get_static_x($class));
        foreach ([5, '6', 'text'] as $value) {
            agree("set $label",
                function () use ($class, $value) { $class::$x = 0; $class::$x = $value; return $class::$x; },
                function () use ($class, $value) { set_static_x($class, 0); set_static_x($class, $value); return $class::$x; });
        }
    }
}
class Outsider { use Accessor; }
