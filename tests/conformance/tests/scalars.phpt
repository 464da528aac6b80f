--TEST--
Scalars are coerced and refused as built-ins do it, in weak and strict mode
--FILE--
<?php
require __DIR__ . '/outcome.inc';
function outcome(Closure $call, string $function, mixed $value): string {
    $notes = '';
    set_error_handler(function (int $level, string $message) use (&$notes) { $notes .= " +$level $message"; });
    try {
        $result = serialize($call($function, $value));
    } catch (Throwable $e) {
        $result = $e::class . ': ' . $e->getMessage();
    }
    restore_error_handler();
    return preg_replace(['/\w+\(\): /', '/#\d \(\$\w+\)/'], '', $result . $notes);
}
$builtins = [
    'same_int' => 'intdiv($v, 1)',
    'same_float' => 'fdiv($v, 1)',
    'same_bool' => 'in_array(1, ["1"], $v) === false',
    'same_bytes' => 'str_repeat($v, 1)',
    'same_text' => 'str_repeat($v, 1)',
];
$values = [0, -7, PHP_INT_MAX, 1.0, 1.5, 1e30, NAN, -INF, '', '5', ' 5', '5 ', '5.5', '1e3', '5 apples', 'apples', true, false, null,
    [], new stdClass, new class { function __toString() { return '12'; } }, STDIN];
$compared = 0;
foreach ([0, 1] as $strict) {
    foreach ($builtins as $function => $builtin) {
        $ours = eval("declare(strict_types=$strict); return fn (\$f, \$v) => \$f(\$v);");
        $theirs = eval("declare(strict_types=$strict); return fn (\$f, \$v) => $builtin;");
        foreach ($values as $value) {
            [$got, $want] = [outcome($ours, $function, $value), outcome($theirs, $function, $value)];
            $got === $want ? $compared++ : print("$function, strict $strict:\n  $got\n  $want\n");
        }
    }
}
echo "$compared agree\n";
?>
--EXPECT--
230 agree
