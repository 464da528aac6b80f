--TEST--
Arrays are copied on write, and freed once
--FILE--
<?php
require __DIR__ . '/check.inc';

[$empty, $other] = [[], []];
v_append($empty);
same([$empty, $other, array_merge([], [])], [[1], [], []]);

$list = range(1, 2);
$copy = $list;
v_append($list);
same([$list, $copy], [[1, 2, 1], [1, 2]]);

same([v_sum([1, 2, 3]), v_sum(['a' => 1, 'b' => 2]), v_drop_twice()], [6, 3, 2]);
echo "done\n";
?>
--EXPECT--
done
