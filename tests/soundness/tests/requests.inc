<?php
/**
 * Runs $script as $count requests of one process, and returns the lines that start with "> ".
 * It is an error if the process dies, or a debug build reports a leak.
 */
function requests(string $script, int $count, array $arguments = [], array $environment = [], array $extensions = []): array
{
    $command = [PHP_BINARY, '-n', '-dpcre.jit=0', '-d', 'extension=' . getenv('HOWDAH_EXTENSION'), '-d', 'display_errors=0', '-d', 'log_errors=0'];
    foreach ($extensions as $name) array_push($command, '-d', 'extension=' . getenv('HOWDAH_LIB_DIR') . "/lib$name.so");
    if (ini_get('opcache.enable_cli')) {
        PHP_VERSION_ID >= 80500 or array_push($command, '-d', 'zend_extension=opcache');
        foreach (['enable_cli', 'jit', 'jit_buffer_size', 'jit_hot_func', 'jit_hot_loop', 'file_update_protection'] as $name) {
            array_push($command, '-d', "opcache.$name=" . ini_get("opcache.$name"));
        }
    }
    $process = proc_open([...$command, '--repeat', "$count", $script, ...$arguments], [1 => ['pipe', 'w'], 2 => ['redirect', 1]],
        $pipes, null, $environment + getenv());
    $output = stream_get_contents($pipes[1]);
    $status = proc_close($process);
    if (!in_array($status, [0, 121, 255]) || preg_match('/Freeing 0x|Assertion|panicked.*abort/', $output)) {
        $at = preg_match('/Freeing 0x/', $output, $leak, PREG_OFFSET_CAPTURE) ? max(0, $leak[0][1] - 300) : -1500;
        echo "The process ended with status $status:\n", substr($output, $at, 1500), "\n";
    }
    preg_match_all('/^> (.*)$/m', $output, $lines);
    return $lines[1];
}

function show(callable $run): void
{
    try {
        echo json_encode($run()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', preg_replace('/ at \S+:\d+:\d+/', '', $e->getMessage()), "\n";
    }
}
