--TEST--
Conversions leave no memory behind, whether they succeed or fail
--FILE--
<?php
require __DIR__ . '/check.inc';

$text = str_repeat('x', 20);
$item = ['type' => &$text, 'price' => 1];
$calls = [
    fn() => v_ints(range(1, 50)),
    fn() => v_string_slice([$text, $text]),
    fn() => v_str_map([12 => $text]),
    fn() => v_order(['id' => 1, 'items' => [$item, $item]]),
    fn() => v_order(['id' => 1, 'items' => [$item, []]]),
    fn() => v_zip([$text, $text], [1, 2]),
    fn() => v_fail_at(20, 15),
    fn() => v_take((fn() => yield from [$text => $item, 2])(), 1),
    fn() => s_events([['Resize' => ['width' => 1]], 'Quit']),
    fn() => v_count_up(30, 0),
    fn() => v_zoned(new DateTime('2020-01-01 UTC')),
    s_key_twice(...),
    v_drop_twice(...),
];
function repeat(callable $call, int $times) {
    while ($times--) try { $call(); } catch (Exception | ValueError) {}
}
foreach ($calls as $index => $call) {
    repeat($call, 5);
    $before = memory_get_usage();
    repeat($call, 300);
    $growth = memory_get_usage() - $before;
    same([$index, $growth < 2000], [$index, true]);
}
echo "done\n";
?>
--EXPECT--
done
