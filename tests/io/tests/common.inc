<?php
/** Prints the result of $run as JSON, or what it throws. */
function show(callable $run): void
{
    try {
        echo json_encode($run()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

function memory(string $content = '')
{
    $stream = fopen('php://memory', 'r+');
    fwrite($stream, $content);
    rewind($stream);
    return $stream;
}

/** Prints warnings on one line each. */
function short_warnings(): void
{
    set_error_handler(function ($level, $message) { echo "[$message]\n"; });
}

/** Waits for the workers to drop what has been cancelled, and returns how many guards are left. */
function guards_left(): int
{
    for ($waited = 0; io_guards() && $waited < 3000; $waited++) {
        usleep(10_000);
    }
    return io_guards();
}

/** Runs code in a PHP of its own, and returns its output and exit status. */
function run_php(string $code, string ...$settings): string
{
    $command = [PHP_BINARY, '-n'];
    foreach (['display_errors=1', 'log_errors=0', ...$settings] as $setting) {
        array_push($command, '-d', $setting);
    }
    $process = proc_open([...$command, '-r', $code], [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
    return trim(stream_get_contents($pipes[1])) . ' (' . proc_close($process) . ')';
}

/** user://, whose operations are whatever $script does. It has one chunk to read. */
final class Scripted
{
    public static Closure $script;
    public $context;
    private int $reads = 0;

    public function stream_open($url) { return (self::$script)('open', $this->context) ?? true; }
    public function stream_read($length) { return $this->reads++ ? '' : (self::$script)('read') ?? ''; }
    public function stream_write($bytes) { return (self::$script)('write') ?? strlen($bytes); }
    public function stream_eof() { return (self::$script)('eof') ?? true; }
}
stream_wrapper_register('user', Scripted::class);
