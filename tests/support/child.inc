<?php

declare(strict_types=1);

/**
 * Runs code, given without its opening tag, in a PHP of its own. Gives all that it printed, then any exit status.
 *
 * @param list<string> $settings such as "extension=/path/to/library.so"
 */
function child(array $settings, string $code): string
{
    $script = tempnam(sys_get_temp_dir(), 'howdah');
    file_put_contents($script, "<?php $code");
    try {
        return str_replace($script, 'script', child_with($settings, [$script]));
    } finally {
        unlink($script);
    }
}

/**
 * @param list<string> $settings
 * @param list<string> $arguments what follows the settings on the command line
 */
function child_with(array $settings, array $arguments, ?string $folder = null): string
{
    $command = [PHP_BINARY, '-n'];
    foreach (['display_errors=1', 'log_errors=0', 'fatal_error_backtraces=0', ...$settings] as $setting) {
        array_push($command, '-d', $setting);
    }
    $process = proc_open([...$command, ...$arguments], [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes, $folder);
    $output = stream_get_contents($pipes[1]);
    $status = proc_close($process);
    return $status === 0 ? $output : "{$output}[exit $status]\n";
}

/** The library of a package that the tests were built with. */
function library(string $package): string
{
    return glob(getenv('HOWDAH_LIB_DIR') . '/*' . strtr($package, '-', '_') . '.*')[0];
}

/**
 * The settings that turn opcache on.
 *
 * @return list<string>
 */
function opcache(): array
{
    $load = PHP_VERSION_ID >= 80500 ? [] : ['zend_extension=opcache'];
    return [...$load, 'opcache.enable=1', 'opcache.enable_cli=1', 'opcache.file_update_protection=0'];
}
