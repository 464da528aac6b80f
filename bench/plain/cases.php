<?php

// ext-php-rs derives a struct as an object, and Howdah as an array.
const CAST = BUILD === 'howdah' ? '' : '(object) ';
const ITEM = '$item = ' . CAST . '["id" => 7, "name" => ucfirst("item"), "price" => 2.5];';
const ITEMS = ITEM . '$items = array_fill(0, 100, $item);';
const COUNTS = '$a = []; foreach (range(1, 100) as $n) $a["key$n"] = $n;';

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'string_in' => ['$s = ucfirst("world");', 'pb_length($s)', '5', 20000],
    'string_in_out' => ['$s = ucfirst("world");', 'pb_shout($s)', '"WORLD"', 20000],
    'string_in_out_64k' => ['$s = str_repeat("x", 65536);', 'strlen(pb_shout($s))', '65536', 50],
    'vec_in_3' => ['$a = range(1, 3);', 'pb_sum($a)', '6', 20000],
    'vec_in_1000' => ['$a = range(1, 1000);', 'pb_sum($a)', '500500', 200],
    'vec_out_3' => ['', 'pb_range(3)', '[0, 1, 2]', 20000],
    'vec_out_1000' => ['', 'pb_range(1000)', 'range(0, 999)', 200],
    'strings_in_out_100' => ['$a = array_map(fn ($n) => "word$n", range(1, 100));', 'pb_reverse($a)', 'array_reverse($a)', 200],
    'map_in_100' => [COUNTS, 'pb_total($a)', '5050', 200],
    'map_in_out_100' => [COUNTS, 'array_sum(pb_same_map($a))', '5050', 200],
    'struct_in' => [ITEM, 'pb_price($item)', '2.5', 10000],
    'struct_out' => ['', '(bool) pb_item($i)', 'true', 10000],
    'structs_in_out_100' => [ITEMS, 'count(pb_same_items($items))', '100', 100],
    'serde_in' => [ITEM, 'pb_serde_price($item)', '2.5', 10000],
    'serde_out' => ['', '(bool) pb_serde_item($i)', 'true', 10000],
];
