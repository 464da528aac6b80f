--TEST--
Vectors, slices, sets and tuples
--FILE--
<?php
require __DIR__ . '/check.inc';

$holes = range(0, 20);
unset($holes[0], $holes[7], $holes[20]);
$five = 5;
$references = [1, 2, 3, 4, &$five, 6, 7, 8, 9, &$five];
foreach ([[], [1], range(1, 1001), $holes, $references, ['b' => 2, 'a' => 1, 9 => 3]] as $array) {
    $values = array_map(fn($value) => $value, array_values($array));
    same([v_ints($array), v_int_slice($array), v_deque($array), v_mixed_list($array)], array_fill(0, 4, $values));
    same(v_sum($array), array_sum($array));
}
$list = v_ints([1, 2]);
$list[] = 3;
same($list, [1, 2, 3]);
same([v_floats([1, 2.5]), v_strs(['a', 'é']), v_string_slice(['a', ''])], [[1.0, 2.5], ['a', 'é'], ['a', '']]);
same([v_optional_ints(), v_optional_ints([1, null]), v_matrix([[1], []])], [null, [1, null], [[1], []]]);
fails(fn() => v_ints(1), 'TypeError: Argument #1 ($value) must be of type array, int given');
fails(fn() => v_ints([1, 2, 3, 4, 5, '6']), 'TypeError: Argument #1 ($value) at [5] must be of type int, string given');
fails(fn() => v_small_ints([1, 2, 'x' => 300, 4]), 'ValueError: Argument #1 ($value) at ["x"] must be between -128 and 127');
fails(fn() => v_matrix([[1], 7 => [1.5]]), 'TypeError: Argument #1 ($value) at [7][0] must be of type int, float given');
fails(fn() => v_optional_ints([[]]), 'TypeError: Argument #1 ($value) at [0] must be of type ?int, array given');
fails(fn() => v_sum(['a' => null]), 'TypeError: Argument #1 ($numbers) at ["a"] must be of type int, null given');

same([v_triple([1, 2, 3]), v_tuple([2 => null, 0 => 1, 1 => 'a'])], [[1, 2, 3], [1, 'a', null]]);
fails(fn() => v_triple([1, 2]), 'ValueError: Argument #1 ($value) must have exactly 3 elements, 2 given');
fails(fn() => v_tuple([1, 'a', true, 4]), 'ValueError: Argument #1 ($value) must have exactly 3 elements, 4 given');
fails(fn() => v_tuple([1, 'a', 'x' => true]), 'ValueError: Argument #1 ($value) must have the key 2');

same([v_btree_set([3, 1, 3]), v_hash_set(['a', 'a']), v_index_set(['b', 'a', 'b'])], [[1, 3], ['a'], ['b', 'a']]);
same([V_MAGIC, V_PRIMES, v_defaults(), v_defaults(ints: [])], ["\xff\0", [2, 3], ["\xff", [1, 2]], ["\xff", []]]);
echo "done\n";
?>
--EXPECT--
done
