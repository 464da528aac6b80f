<?php
// Passes data through the wrapper and the filters under a 32 MB memory_limit, and checks what comes out.
// Usage: php -d extension=libzstd_streams.so volume.inc [MEGABYTES]
declare(strict_types=1);

ini_set('memory_limit', '32M');
set_error_handler(fn (int $level, string $message): bool => throw new ErrorException($message));
$megabytes = (int) ($argv[1] ?? 1024);

/** Keeps only a hash of what is written to it. */
final class Sink
{
    public static HashContext $hash;
    public mixed $context;

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_write(string $bytes): int
    {
        hash_update(self::$hash, $bytes);
        return strlen($bytes);
    }

    public function stream_eof(): bool
    {
        return false;
    }
}
stream_wrapper_register('sink', Sink::class);

/** Writes that many megabytes, and returns their hash. */
function fill(string $url, int $megabytes, string $megabyte): string
{
    $stream = fopen($url, 'w');
    $hash = hash_init('xxh3');
    for ($count = 0; $count < $megabytes; $count++) {
        $megabyte[$count % strlen($megabyte)] = 'x';
        hash_update($hash, $megabyte);
        fwrite($stream, $megabyte);
    }
    fclose($stream);
    return hash_final($hash);
}

/** Copies one URL into a Sink behind another, and returns the hash of what arrived. */
function drain(string $from, string $to): string
{
    Sink::$hash = hash_init('xxh3');
    $sink = fopen($to, 'w');
    stream_copy_to_stream(fopen($from, 'r'), $sink);
    fclose($sink);
    return hash_final(Sink::$hash);
}

function timed(string $label, int $megabytes, Closure $work): string
{
    $start = hrtime(true);
    $hash = $work();
    printf("%-28s %6.0f MB/s, peak %d MB\n", $label, $megabytes * 1e9 / (hrtime(true) - $start), memory_get_peak_usage(true) >> 20);
    return $hash;
}

$file = tempnam(sys_get_temp_dir(), 'zstd');
register_shutdown_function(unlink(...), $file);
// Zeros are the hard case: 8 KB of input stand for 200 MB.
$kinds = ['text' => bin2hex(random_bytes(1 << 19)), 'zeros' => str_repeat("\0", 1 << 20)];
$writers = ['wrapper' => "zstd://$file", 'filter' => "php://filter/write=zstd.compress/resource=$file"];
$readers = [
    'wrapper' => ["zstd://$file", 'sink://'],
    'read filter' => ["php://filter/read=zstd.decompress/resource=$file", 'sink://'],
    'write filter' => [$file, 'php://filter/write=zstd.decompress/resource=sink://'],
];
foreach ($kinds as $kind => $megabyte) {
    foreach ($writers as $writer => $url) {
        $written = timed("$kind: to $writer", $megabytes, fn (): string => fill($url, $megabytes, $megabyte));
        // Each writer's output is read the other way.
        foreach (array_filter($readers, fn (string $reader): bool => ($reader === 'wrapper') !== ($writer === 'wrapper'), ARRAY_FILTER_USE_KEY) as $reader => $urls) {
            $read = timed("$kind: from $reader", $megabytes, fn (): string => drain(...$urls));
            $read === $written or throw new RuntimeException('The data has changed');
        }
    }
}
