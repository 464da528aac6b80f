--TEST--
A stack that is too small for a value is an error, not a crash
--INI--
fiber.stack_size=128K
--FILE--
<?php
require __DIR__ . '/check.inc';

(new Fiber(function () {
    $cycle = [];
    $cycle[] = &$cycle;
    $calls = [fn() => v_tree($cycle), fn() => s_nest($cycle), fn() => s_value($cycle), fn() => v_ambiguous(['below' => [&$cycle]])];
    foreach ($calls as $call) {
        try {
            $call();
            echo "converted\n";
        } catch (ValueError) {
        }
    }
    same(v_tree([[1]]), [[1]]);
}))->start();
echo "done\n";
?>
--EXPECT--
done
