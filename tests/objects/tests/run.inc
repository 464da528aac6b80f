<?php
// valgrind reports PCRE's compiled patterns, which read whole words.
ini_set('pcre.jit', '0');

/** Runs each line of $lines as PHP, in one scope, and gives what it printed, returned or threw. */
function outcomes(string $__lines): array
{
    $__outcomes = [];
    foreach (array_filter(array_map('trim', explode("\n", $__lines))) as $__line) {
        ob_start();
        try {
            $__result = eval(str_ends_with($__line, ';') || str_ends_with($__line, '}') ? $__line : "return $__line;");
            if ($__result !== null) echo is_string($__result) ? $__result : var_export($__result, true);
        } catch (Throwable $__error) {
            echo $__error::class, ': ', $__error->getMessage();
            $__error = null;
        }
        $__outcomes[] = [$__line, trim(preg_replace(['/\s+/', '/\)#\d+ /'], [' ', ') '], ob_get_clean()))];
    }
    return $__outcomes;
}

function show(string $lines): void
{
    foreach (outcomes($lines) as [, $outcome]) echo $outcome === '' ? '' : "$outcome\n";
}

/** The output of $code in another PHP, which has these libraries loaded. */
function elsewhere(string $code, string ...$libraries): string
{
    $options = array_merge(...array_map(fn($library) => ['-d', "extension=$library"], $libraries));
    $command = [PHP_BINARY, '-n', '-d', 'error_reporting=-1', ...$options, '-r', $code];
    return trim((string) shell_exec(implode(' ', array_map('escapeshellarg', $command)) . ' 2>&1'));
}

/** Prints each line whose outcome differs when the classes are those of twins/$twin.inc. */
function compare(string $twin, string $lines): void
{
    [$self, $twin, $code] = array_map(fn($text) => var_export($text, true), [__FILE__, __DIR__ . "/twins/$twin.inc", $lines]);
    $output = elsewhere("require $self; require $twin; echo serialize(outcomes($code));");
    $expected = @unserialize($output) ?: exit("the twin failed: $output");
    foreach (outcomes($lines) as $index => [$line, $ours]) {
        $theirs = $expected[$index][1];
        if ($ours !== $theirs || str_starts_with($ours, 'ParseError')) echo "$line\n  twin: $theirs\n  ours: $ours\n";
    }
    echo "compared\n";
}

/** Prints the fatal error that each line ends with, and the twin's if that differs. */
function compare_fatal(string $twin, string $lines): void
{
    $message = fn($output) => preg_replace('/.*Fatal error: +| in Command line code.*/s', '', $output);
    $twin = var_export(__DIR__ . "/twins/$twin.inc", true);
    foreach (array_filter(array_map('trim', explode("\n", $lines))) as $line) {
        $ours = $message(elsewhere("if (true) { $line }", getenv('HOWDAH_EXTENSION')));
        $theirs = $message(elsewhere("require $twin; if (true) { $line }"));
        echo $ours, $ours === $theirs ? '' : " (twin: $theirs)", "\n";
    }
}

/** The path of a library that `also-build` lists. */
function library(string $crate): string
{
    return getenv('HOWDAH_LIB_DIR') . "/lib$crate." . pathinfo(getenv('HOWDAH_EXTENSION'), PATHINFO_EXTENSION);
}
