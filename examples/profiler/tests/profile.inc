<?php

declare(strict_types=1);

require __DIR__ . '/../../../tests/support/child.inc';

/**
 * Runs code under the profiler, and gives the report that `$setting` asks for.
 *
 * @param list<string> $settings
 */
function profile(string $setting, string $code, array $settings = []): string
{
    $report = tempnam(sys_get_temp_dir(), 'report');
    child(['zend_extension=' . getenv('HOWDAH_EXTENSION'), "profiler.$setting=$report", ...$settings], $code);
    $text = preg_replace('~/[^;:\n]*/howdah\w+~', 'main', file_get_contents($report));
    unlink($report);
    return $text;
}

function calls(string $code, string ...$settings): string
{
    return profile('stacks', $code, ['profiler.measure=calls', 'profiler.builtins=0', ...$settings]);
}
