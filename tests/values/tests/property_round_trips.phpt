--TEST--
Seeded random values come back as they went
--FILE--
<?php
require __DIR__ . '/check.inc';

function pick(...$choices) { return $choices[mt_rand(0, count($choices) - 1)]; }
function anyInt() { return pick(0, -1, PHP_INT_MAX, PHP_INT_MIN, mt_rand(0, 20), mt_rand() << mt_rand(0, 32)); }
function anyFloat() { return pick(-0.0, INF, NAN, PHP_FLOAT_MIN, mt_rand() / 7.0 + 0.5); }
function anyText() { return pick('', 'é', "a\0", '-0', '07', (string) anyInt(), 'key' . mt_rand(0, 30)); }
function anyBytes() { return pick(anyText(), pack('N', mt_rand())); }

/** A list or a hash, perhaps with holes. */
function anyArray(callable $element, ?callable $key) {
    for ($array = [], $left = pick(0, 1, 3, 9, 20); $left > 0; $left--) {
        if ($key) $array[$key()] = $element(); else $array[] = $element();
    }
    if ($array && pick(true, false)) unset($array[array_rand($array)]);
    return $array;
}
function anyValue(int $depth) {
    if ($depth == 0 || mt_rand(0, 2) == 0) return pick(null, true, false, anyInt(), anyFloat(), anyBytes());
    return anyArray(fn() => anyValue($depth - 1), pick(null, anyBytes(...)));
}
function withReferences(array $array, &$keep) {
    foreach ($array as $key => $_) if (pick(true, false)) $keep[] = &$array[$key];
    return $array;
}

for ($seed = 1; $seed <= 200; $seed++) {
    mt_srand($seed);
    $value = anyValue(3);
    same([$seed, v_data($value), s_value($value)], [$seed, $value, $value]);
    if (is_array($value)) same([$seed, v_data(withReferences($value, $keep))], [$seed, $value]);

    $ints = anyArray(anyInt(...), pick(null, anyText(...)));
    same([$seed, v_ints(withReferences($ints, $keep)), v_pairs($ints)], [$seed, array_values($ints), $ints]);
    same([$seed, v_hash_map($ints) == $ints, s_map($ints) == $ints], [$seed, true, true]);

    $items = anyArray(fn() => ['type' => anyText(), 'price' => anyFloat(), 'count' => mt_rand(0, 65535)], null);
    $order = ['id' => mt_rand(), 'items' => array_values($items), 'note' => pick(null, anyText())];
    same([$seed, v_order(['items' => $items] + $order)], [$seed, $order]);
}
echo "done\n";
?>
--EXPECT--
done
