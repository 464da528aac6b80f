<?php
/** Prints the declaration of each function, and what it makes of many values. */
setlocale(LC_CTYPE, 'C');
set_error_handler(function (int $level, string $message): void { echo "$level $message: "; });
$values = [...range(-130, 260), PHP_INT_MIN, PHP_INT_MAX, true, false, null, 1.5, [], new stdClass, STDIN, '', 'ab', 'a1', "1\0"];
foreach ((new ReflectionExtension('ctype'))->getFunctions() as $name => $function) {
    echo preg_replace('~/\*\*.*?\*/\s*~s', '', (string) $function);
    foreach ([...$values, ...array_map('chr', range(0, 255))] as $value) {
        var_dump($name($value));
    }
}
