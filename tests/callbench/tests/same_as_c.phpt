--TEST--
Coercion, deprecations, errors and Reflection equal those of the C build
--FILE--
<?php
function transcript(string $library): array {
    $command = [getenv('TEST_PHP_EXECUTABLE'), '-n', '-dpcre.jit=0', '-d', "extension=$library", __DIR__ . '/transcript.inc'];
    $process = proc_open($command, [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
    $lines = explode("\n", stream_get_contents($pipes[1]));
    echo 'exit status ', proc_close($process), "\n";
    return $lines;
}
[$c, $rust] = [transcript(getenv('HOWDAH_C_REFERENCE')), transcript(getenv('HOWDAH_EXTENSION'))];
var_dump(count($c) > 800, count($c) === count($rust));
foreach (array_slice(array_diff_assoc($c, $rust), 0, 10, true) as $index => $line) {
    echo "C:    $line\nRust: $rust[$index]\n";
}
?>
--EXPECT--
exit status 0
exit status 0
bool(true)
bool(true)
