--TEST--
Random programs over the test classes neither crash nor leak
--FILE--
<?php
require __DIR__ . '/requests.inc';
$count = getenv('HOWDAH_SOAK') ? 5000 : (getenv('USE_ZEND_ALLOC') === '0' ? 10 : 100);
foreach (['objects', 'behaviours', 'fixed_array', 'decimal', 'myext'] as $extension) {
    $lines = requests(__DIR__ . '/program.inc', $count, [$extension, '1'], extensions: ['hz', $extension]);
    $seeds = preg_grep('/^seed/', $lines);
    $tallies = array_map(fn ($line) => explode(' ', $line), preg_grep('/^ran /', $lines));
    [$ran, $calls, $returned] = [count($tallies), array_sum(array_column($tallies, 1)), array_sum(array_column($tallies, 2))];
    $collected = count(array_filter(array_column($tallies, 3)));
    echo $extension, ': ', match (true) {
        count($seeds) !== $count => 'the process stopped at ' . end($seeds),
        (bool) $leaky = preg_grep('/, 0 guards/', $seeds, PREG_GREP_INVERT) => 'the one before ' . reset($leaky),
        // A few end in a fatal error of PHP's own, which is a test too.
        $ran < $count * 0.8 => "only $ran ran to their end",
        $returned < max($calls * 0.4, $ran * 5) => "only $returned of $calls calls returned",
        $collected < $ran * 0.6 => "only $collected collected a cycle",
        default => 'ok',
    }, "\n";
}
?>
--EXPECT--
objects: ok
behaviours: ok
fixed_array: ok
decimal: ok
myext: ok
