--TEST--
Derived enums are union types
--FILE--
<?php
require __DIR__ . '/check.inc';

same([types('v_number'), types('v_tree')], ['int|float -> int|float', 'array|int -> array|int']);
same([v_number(1), v_number(1.5), v_number("2"), v_number("2.5")], [1, 1.5, 2, 2.5]);
fails(fn() => v_number([]), 'TypeError: Argument #1 ($value) must be of type int|float, array given');

same(types('v_limit'), 'string|float|false -> string|float|false');
same([v_limit(false), v_limit('auto'), v_limit('max'), v_limit(2)], [false, 'auto', 'max', 2.0]);
fails(fn() => v_limit('min'), 'ValueError: Argument #1 ($value) must be one of false, "auto", "max", or a value of type float');
same([v_retries(0), v_retries(3)], [0, 3]);
fails(fn() => v_retries(-1), 'ValueError: Argument #1 ($value) must be either 0 or a valid int');

foreach ([['radius' => 1.0], ['width' => 1.0, 'height' => 2.0], [[0.0, 0.0], [1.0, 1.0]]] as $shape) same(v_shape($shape), $shape);
fails(fn() => v_shape(['width' => 1, 'height' => null]), 'TypeError: Argument #1 ($value) at ["height"] must be of type float, null given');
fails(fn() => v_tree([1, [2, '3']]), 'TypeError: Argument #1 ($value) at [1][1] must be of type array|int, string given');
echo "done\n";
?>
--EXPECT--
done
