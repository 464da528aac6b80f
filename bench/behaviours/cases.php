<?php

const NUMBERS = '$a = new Whole(2); $b = new Whole(3);';
const GAUGE = '$g = new Gauge();';

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'add' => [NUMBERS, '($a + $b) instanceof Whole', 'true', 20000],
    'add_int' => [NUMBERS, '($a + $i) instanceof Whole', 'true', 20000],
    'add_assign' => [NUMBERS, '($a += $b) instanceof Whole', 'true', 20000],
    'compare' => [NUMBERS, '$a < $b', 'true', 20000],
    'compare_int' => [NUMBERS, '$a == $i', 'false', 20000],
    'cast' => [NUMBERS, '(int) $a', '2', 20000],
    'clone' => [NUMBERS, '(clone $a) instanceof Whole', 'true', 20000],
    'field_read' => [GAUGE, '$g->level', '1', 20000],
    'getter' => [GAUGE, '$g->doubleLevel', '2', 20000],
    'field_write' => [GAUGE, '$g->level = $i', '0', 20000],
    'compound' => [GAUGE, '$g->level += 1', '2', 20000],
    'isset' => [GAUGE, 'isset($g->level)', 'true', 20000],
];
