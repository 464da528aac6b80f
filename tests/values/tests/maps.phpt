--TEST--
Maps normalise keys as PHP does, and lose no element
--FILE--
<?php
require __DIR__ . '/check.inc';

$map = v_hash_map(['a' => 1, 7 => 2, -1 => 3, '07' => 4, '' => 5]);
same([count($map), $map['a'], $map[7], $map[-1], $map['07'], $map['']], [5, 1, 2, 3, 4, 5]);
same(v_str_map(['b' => 'x', 10 => 'y', 'a' => 'z']), [10 => 'y', 'a' => 'z', 'b' => 'x']);
same(v_int_map([3 => 'c', 1 => 'a']), [1 => 'a', 3 => 'c']);
$ordered = ['z' => [1.0], 5 => [], "\xff" => [2.5], PHP_INT_MAX => []];
same(v_index_map($ordered), $ordered);
same(v_pairs(['z' => 1, 5 => 2]), ['z' => 1, 5 => 2]);
same(v_zip(['7', -1, '-0', '1.5'], [1, 2, 3, 4]), ['7' => 1, -1 => 2, '-0' => 3, '1.5' => 4]);

fails(fn() => v_hash_map(['a' => 'x']), 'TypeError: Argument #1 ($value) at ["a"] must be of type int, string given');
fails(fn() => v_hash_map(["\xff" => 1]), 'ValueError: Argument #1 ($value) has the key "\xff", which must be valid UTF-8');
fails(fn() => v_int_map(['a' => '']), 'TypeError: Argument #1 ($value) has the key "a", which must be of type int, string given');
fails(fn() => v_int_map([256 => '']), 'ValueError: Argument #1 ($value) has the key 256, which must be between 0 and 255');
same(v_folded_map(['A' => 1, 2 => 2]), [2 => 2, 'a' => 1]);
fails(fn() => v_folded_map(['a' => 1, 'A' => 2]), 'ValueError: Argument #1 ($value) must not have two keys that both mean "A"');
fails(fn() => v_zip([7, '7'], [1, 2]), 'ValueError: Value must not have two keys that both mean 7');
fails(fn() => v_zip([1.5], [1]), 'TypeError: Value must have keys of type string|int, float given');
echo "done\n";
?>
--EXPECT--
done
