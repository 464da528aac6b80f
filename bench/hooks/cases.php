<?php

function seen(int $i): int { return $i; }
function unseen(int $i): int { return $i; }

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'observed_call' => ['', 'seen($i)', '0', 20000],
    'unobserved_call' => ['', 'unseen($i)', '0', 20000],
    'ini_int' => ['', 'hb_limit()', '100', 20000],
    'ini_string' => ['', 'hb_label_length()', '5', 20000],
];
