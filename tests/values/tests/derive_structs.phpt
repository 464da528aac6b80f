--TEST--
Derived structs are arrays, and a failure names its place
--FILE--
<?php
require __DIR__ . '/check.inc';

$item = ['type' => 'tea', 'price' => 1.5, 'count' => 2];
$order = ['id' => 7, 'items' => [$item], 'note' => 'soon'];
same([v_order($order), v_orders_by_id([3 => $order]), v_item_slice([$item])], [$order, [3 => $order], [$item]]);
same(types('v_order'), 'array -> array');
$price = 3;
same(
    v_order(['other' => 1, 'items' => [['price' => &$price, 'type' => '']], 'id' => 1]),
    ['id' => 1, 'items' => [['type' => '', 'price' => 3.0, 'count' => 1]], 'note' => null],
);
same(v_cheap_items(['items' => [['price' => 9] + $item, $item]] + $order), [$item]);
fails(
    fn() => v_order(['items' => [$item, $item, $item, ['price' => '1'] + $item]] + $order),
    'TypeError: Argument #1 ($value) at ["items"][3]["price"] must be of type float, string given',
);
fails(fn() => v_order(['items' => [['price' => 1]]] + $order), 'ValueError: Argument #1 ($value) at ["items"][0] must have the key "type"');
fails(fn() => v_order(['id' => -1] + $order), 'ValueError: Argument #1 ($value) at ["id"] must be between 0 and 4294967295');
fails(fn() => v_order([1, 2]), 'ValueError: Argument #1 ($value) must have the key "id"');

same(v_settings([]), ['maxRetries' => 0, 'user-agent' => 'howdah']);
same(v_settings(['user-agent' => 'x', 'maxRetries' => 3]), ['maxRetries' => 3, 'user-agent' => 'x']);
fails(fn() => v_settings(['max_retries' => 3]), 'ValueError: Argument #1 ($value) must not have the key "max_retries"');

$page = ['rows' => [1], 'next' => ['rows' => [], 'next' => null]];
$family = ['name' => 'a', 'extra' => new stdClass, 'children' => [['name' => 'b', 'extra' => [1], 'children' => []]]];
same([v_page($page), v_borrowed($family), v_empty(['x' => 1])], [$page, $family, []]);

// The result is an ordinary table: it can be searched, changed, grown and sorted.
$want = array_combine(['Ez', 'FY', 'G8', 'a', 'b', 'c', 'd', 'größe', 'e'], range(1, 9));
foreach ([[v_wide($want), $want], [v_order($order), $order]] as [$got, $twin]) {
    foreach ($twin as $key => $value) same($got[$key], $value);
    $change = function ($array) {
        unset($array['FY'], $array['items']);
        for ($i = 0; $i < 40; $i++) $array[] = $array["key$i"] = $i;
        ksort($array, SORT_STRING);
        return $array;
    };
    same($change($got), $change($twin));
}
echo "done\n";
?>
--EXPECT--
done
