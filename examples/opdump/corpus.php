<?php
// Runs opdump over each test in a folder of .phpt files. It fails if a token differs from token_get_all()'s, or if
// listing the opcodes crashes PHP.
// Usage: php corpus.php LIBRARY FOLDER
declare(strict_types=1);

[, $library, $folder] = $argv;
$script = tempnam(sys_get_temp_dir(), 'opdump');
$settings = ["extension=$library", 'opdump.active=1', 'opdump.execute=0', 'display_errors=1', "opdump.graph=$script.dot"];
$command = [PHP_BINARY, '-n', ...array_merge(...array_map(fn (string $line): array => ['-d', $line], $settings)), $script];
$counts = ['files' => 0, 'listed' => 0, 'refused by the compiler' => 0, 'different tokens' => 0, 'crashes' => 0];

foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($folder)) as $path => $_) {
    if (!str_ends_with($path, '.phpt') || !preg_match('/^--FILE--\R(.*?)^--[A-Z_]+--/ms', file_get_contents($path), $found)) {
        continue;
    }
    file_put_contents($script, $found[1]);
    $process = proc_open($command, [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
    $output = stream_get_contents($pipes[1]);
    $status = proc_close($process);
    $outcomes = ['files', match (true) {
        (bool) preg_match('/Rust panicked|memory leaks detected/', $output) => 'crashes',
        $status === 0 && str_contains($output, "\npath #1:") => 'listed',
        $status === 255 && preg_match('/^(Parse|Fatal) error: /m', $output) => 'refused by the compiler',
        default => 'crashes',
    }];
    if (@opdump_tokens($found[1]) !== @token_get_all($found[1])) {
        $outcomes[] = 'different tokens';
    }
    foreach ($outcomes as $outcome) {
        $counts[$outcome]++;
        if ($outcome === 'crashes' || $outcome === 'different tokens') {
            echo "$outcome: $path\n";
        }
    }
}
array_map('unlink', glob("$script*"));
foreach ($counts as $outcome => $count) {
    echo "$outcome: $count\n";
}
exit($counts['listed'] > 0 && $counts['crashes'] + $counts['different tokens'] === 0 ? 0 : 1);
