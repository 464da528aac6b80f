<?php
/** Runs $code in a PHP with opcache, and returns all that it prints. */
function optimised(string $code, string ...$settings): string
{
    $script = tempnam(sys_get_temp_dir(), 'howdah');
    file_put_contents($script, "<?php $code");
    $settings = [...PHP_VERSION_ID < 80500 ? ['zend_extension=opcache'] : [], 'extension=' . getenv('HOWDAH_EXTENSION'),
        'opcache.enable_cli=1', 'opcache.file_update_protection=0', ...$settings];
    $process = proc_open([PHP_BINARY, '-n', '-dpcre.jit=0', ...array_map(fn ($setting) => "-d$setting", $settings), $script],
        [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
    $output = stream_get_contents($pipes[1]);
    proc_close($process);
    unlink($script);
    return $output;
}
