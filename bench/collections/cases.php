<?php

const LIST_CLASS = BUILD === 'howdah' ? 'RustFixedList' : 'SplFixedArray';
const INTS = '$a = ' . LIST_CLASS . '::fromArray(range(0, 99));';
const STRINGS = '$a = ' . LIST_CLASS . '::fromArray(array_map(fn ($n) => "s$n", range(0, 99))); $s = $a[1];';

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'read' => [INTS, '$a[7]', '7', 20000],
    'read_string' => [STRINGS, '$a[7]', '"s7"', 20000],
    'write' => [INTS, '$a[7] = $i', '0', 20000],
    'write_string' => [STRINGS, '$a[7] = $s', '"s1"', 20000],
    'add_assign' => [INTS, '$a[7] += 1', '8', 20000],
    'isset' => [INTS, 'isset($a[7])', 'true', 20000],
    'coalesce' => [INTS, '$a[7] ?? 0', '7', 20000],
    'unset' => [INTS . '$r = null;', 'unset($a[7]);', 'null', 20000],
    'count' => [INTS, 'count($a)', '100', 20000],
    'foreach_100' => [INTS, '$r = 0; foreach ($a as $v) { $r += $v; }', '4950', 500],
    'foreach_keys_100' => [INTS, '$r = 0; foreach ($a as $k => $v) { $r += $k; }', '4950', 500],
    'foreach_strings_100' => [STRINGS, 'foreach ($a as $r) {}', '"s99"', 500],
    'foreach_3' => [INTS . '$a->setSize(3);', '$r = 0; foreach ($a as $v) { $r += $v; }', '3', 5000],
    'get_size' => [INTS, '$a->getSize()', '100', 20000],
    'to_array_100' => [INTS, 'count($a->toArray())', '100', 500],
    'from_array_100' => ['$items = range(0, 99);', 'count(' . LIST_CLASS . '::fromArray($items))', '100', 500],
    'new_10' => ['', 'count(new ' . LIST_CLASS . '(10))', '10', 5000],
];
