<?php

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'enum_arg' => ['$d = BenchDay::Thu;', 'bench_day_number($d)', '3', 20000],
    'enum_return' => ['', 'bench_midweek()', 'BenchDay::Wed', 20000],
    'object_args' => ['$a = BenchSum::of(1); $b = BenchSum::of(2);', 'bench_total($a, $b)', '3', 20000],
    'object_return' => ['', 'BenchSum::of($i) instanceof BenchSum', 'true', 20000],
    'props_return' => ['', 'bench_pair($i, 2)->right', '2', 20000],
    'this_return' => ['$a = BenchSum::of(1);', '$a->add(1) === $a', 'true', 20000],
];
