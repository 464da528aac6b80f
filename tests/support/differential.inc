<?php
/** Records all that a script can see of a call, so that two implementations can be compared. */

final class Printable { public function __toString(): string { return '12'; } }
final class Unprintable { public function __toString(): string { throw new LogicException('no text'); } }
enum Suit: string { case Hearts = 'H'; }

/** @return array<string, mixed> */
function sample_values(): array
{
    $closed = fopen('php://memory', 'r');
    fclose($closed);
    eval("if (!class_exists('Caf\xe9')) { class Caf\xe9 {} }");
    $scalars = [
        null, true, false, 0, 1, -1, 255, 2 ** 53 + 1, PHP_INT_MAX, PHP_INT_MIN,
        0.0, -0.0, 1.0, 1.5, -2.5, 1e15, 1e20, 2.0 ** 63, -(2.0 ** 63), 1e-320, INF, -INF, NAN,
        '', ' ', '0', '5', '-5', '+5', ' 5', '5 ', "5\n", "5\0", '05', '0x1A', '5.0', '5.5', '.5', '1e3', '1e1000',
        '5 apples', 'apples', 'é', 'seven b', 'eight by', '9223372036854775807', '9223372036854775808', 'NAN',
    ];
    return array_combine(array_map('serialize', $scalars), $scalars) + [
        'empty array' => [], 'object' => new stdClass, 'printable' => new Printable, 'unprintable' => new Unprintable,
        'anonymous' => new class {}, 'Latin-1 class' => new ("Caf\xe9"), 'enum' => Suit::Hearts,
        'closure' => fn (mixed $x): mixed => $x, 'stream' => fopen('php://memory', 'r'), 'closed stream' => $closed,
    ];
}

/**
 * The outcome in weak mode, in strict mode, and under an error handler that throws. `$finish` maps a result.
 *
 * @param array<mixed> $arguments
 * @return list<list<string>>
 */
function outcomes(string $function, array $arguments, ?Closure $finish = null): array
{
    static $weak, $strict;
    $call = 'return fn (string $f, array $a): mixed => $f === "new" ? (new CbCounter(...$a))->next() : $f(...$a);';
    $weak ??= eval($call);
    $strict ??= eval("declare(strict_types=1); $call");
    $all = [];
    foreach ([[$weak, false], [$strict, false], [$weak, true]] as [$caller, $throws]) {
        $events = [];
        set_error_handler(function (int $level, string $message) use (&$events, $throws): void {
            $events[] = "$level: $message";
            if ($throws) {
                throw new ErrorException($message);
            }
        });
        try {
            $result = $caller($function, $arguments);
            $events[] = var_export($finish ? $finish($result) : $result, true);
        } catch (Throwable $e) {
            $types = array_map('get_debug_type', $e->getTrace()[0]['args'] ?? []);
            $events[] = $e::class . ": {$e->getMessage()} " . json_encode([$e->getCode(), $e->getPrevious()?->getMessage()]);
            $events[] = 'trace: ' . implode(', ', $types);
        }
        restore_error_handler();
        $all[] = $events;
    }
    return $all;
}
