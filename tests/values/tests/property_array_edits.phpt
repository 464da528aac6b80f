--TEST--
Seeded random edits give what the same edits give in PHP, and leave the caller's array alone
--FILE--
<?php
require __DIR__ . '/check.inc';

function twin(array $array, array $steps) {
    $results = [];
    foreach ($steps as [$operation, $key, $value]) {
        $old = $array[$key] ?? null;
        switch ($operation) {
            case 'get': $results[] = $old; break;
            case 'has': $results[] = array_key_exists($key, $array); break;
            case 'insert': $results[] = $old; $array[$key] = $value; break;
            case 'remove': $results[] = $old; unset($array[$key]); break;
            case 'pop': $results[] = array_pop($array); break;
            case 'push': $array[] = $value; break;
            case 'keys': $results[] = array_reverse(array_keys($array)); break;
            case 'retain': unset($array[$key]); break;
            case 'ends':
                $values = array_values($array);
                $results[] = [$values[0] ?? null, $values[count($values) - 1] ?? null, array_is_list($array)];
        }
    }
    return [$results, $array];
}
$operations = ['get', 'has', 'insert', 'insert', 'remove', 'pop', 'push', 'push', 'keys', 'retain', 'ends'];
$starts = [[], [1, 2, 3], range(0, 30), ['a' => 1, 5 => [2]]];
for ($seed = 1; $seed <= 300; $seed++) {
    mt_srand($seed);
    $keys = array_slice([0, 1, 2, '3', 9, 'a', 'é', '', '03'], 0, mt_rand(3, 9));
    for ($steps = []; count($steps) < 30;) {
        $steps[] = [$operations[array_rand($operations)], $keys[array_rand($keys)], mt_rand(0, 3) ? "v$seed" : null];
    }
    $start = $starts[$seed % 4];
    same([$seed, v_edit($start, $steps)], [$seed, twin($start, $steps)]);
}
same($starts, [[], [1, 2, 3], range(0, 30), ['a' => 1, 5 => [2]]]);
same([v_edit(['a' => 1, 3 => 2], [['rebuild', 0, 0]]), v_edit([1], [['clear', 0, 0]])], [[[], ['a' => 1, 3 => 2]], [[], []]]);

$bound = 1;
same([v_edit([&$bound], [['insert', 0, 2], ['remove', 0, 0]]), $bound], [[[1, 2], []], 1]);
fails(fn() => v_edit([PHP_INT_MAX => 1], [['push', 0, 0]]), 'Error: Cannot add element to the array as the next element is already occupied');
echo "done\n";
?>
--EXPECT--
done
