<?php
ini_set('pcre.jit', '0');

/** The output of phpunit on the PHP under test, with that PHP's own settings and extensions. */
function phpunit(string ...$arguments): string
{
    $phpunit = trim((string) shell_exec('command -v phpunit'));
    $settings = ['-d', 'pcre.jit=0', '-d', 'error_reporting=' . (E_ALL & ~E_DEPRECATED), '-d', 'extension=' . getenv('HOWDAH_EXTENSION')];
    $command = implode(' ', array_map('escapeshellarg', [PHP_BINARY, ...$settings, $phpunit, ...$arguments]));
    return $phpunit === '' ? '' : (string) shell_exec("env -u PHP_INI_SCAN_DIR $command 2>&1");
}
