<?php
// Measures the processor time of workload.php alone, under this profiler, and under Xdebug.
// Usage: php cost.php PROFILER_LIBRARY XDEBUG_LIBRARY
declare(strict_types=1);

[, $profiler, $xdebug] = $argv;
$folder = sys_get_temp_dir() . '/profiler-cost-' . getmypid();
mkdir($folder);
file_put_contents("$folder/cover.php", '<?php xdebug_start_code_coverage(XDEBUG_CC_UNUSED);');
$setups = [
    'PHP alone' => [],
    'profiler, stacks' => ["zend_extension=$profiler", "profiler.stacks=$folder/stacks"],
    'Xdebug, profile' => ["zend_extension=$xdebug", 'xdebug.mode=profile', "xdebug.output_dir=$folder", 'xdebug.use_compression=0'],
    'profiler, coverage' => ["zend_extension=$profiler", "profiler.coverage=$folder/coverage"],
    'Xdebug, coverage' => ["zend_extension=$xdebug", 'xdebug.mode=coverage', "auto_prepend_file=$folder/cover.php"],
];

function milliseconds_of_children(): float
{
    $usage = getrusage(1);
    return ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 1e3 + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e3;
}

foreach ($setups as $name => $settings) {
    $options = array_merge(...array_map(fn (string $setting): array => ['-d', $setting], $settings));
    $command = implode(' ', array_map('escapeshellarg', [PHP_BINARY, '-n', ...$options, __DIR__ . '/workload.php']));
    $best = INF;
    for ($round = 0; $round < 5; $round++) {
        $start = milliseconds_of_children();
        $output = shell_exec("$command 2>&1");
        $best = min($best, milliseconds_of_children() - $start);
        if ($output !== ($expected ??= $output)) {
            throw new RuntimeException("$name printed:\n$output");
        }
    }
    printf("%-20s %6.0f ms\n", $name, $best);
}
array_map('unlink', glob("$folder/*"));
rmdir($folder);
