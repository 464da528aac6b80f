--TEST--
512 levels convert in both directions, also on a fiber; more, and cycles, throw
--FILE--
<?php
require __DIR__ . '/check.inc';

function checks() {
    $deep = 'ValueError: %s must not be recursive or more than 512 levels deep';
    foreach ([['v_tree', 7, 0], ['v_data', 7, 'k'], ['s_chain', null, 'next']] as [$function, $leaf, $key]) {
        same($function(nested(512, $leaf, $key)) === nested(512, $leaf, $key), true);
        fails(fn() => $function(nested(513, $leaf, $key)), sprintf($deep, 'Argument #1 ($value)'));
        $cycle = [];
        $cycle[$key] = &$cycle;
        fails(fn() => $function($cycle), sprintf($deep, 'Argument #1 ($value)'));
    }
    same(s_nest(nested(511, [])) === s_make_nest(512), true);
    same(v_make_tree(512) === s_value(nested(512, 7)), true);
    fails(fn() => v_make_tree(513), sprintf($deep, 'Value'));
    fails(fn() => s_make_nest(513), sprintf($deep, 'Value'));
}
checks();
(new Fiber(checks(...)))->start();

// Conversions that are suspended on other fibers do not count.
for ($fibers = [], $i = 0; $i < 600; $i++) {
    ini_set('fiber.stack_size', '256K');
    ($fibers[] = new Fiber(fn() => v_take((fn() => yield Fiber::suspend())(), 1)))->start();
}
same(v_make_tree(2), [[7]]);
echo "done\n";
?>
--EXPECT--
done
