<?php
// Each check is silent when it holds.

function same($got, $want) {
    if (serialize($got) !== serialize($want) && $got !== $want) {
        echo 'line ', debug_backtrace()[0]['line'], ': got ', substr(var_export($got, true), 0, 600), "\n";
    }
}

/** `$want` is the class, then the message without the function's name. */
function fails(callable $call, string $want) {
    try {
        $got = 'no error: ' . get_debug_type($call());
    } catch (Throwable $e) {
        $got = $e::class . ': ' . preg_replace('/^\w+\(\): /', '', $e->getMessage());
    }
    if ($got !== $want) echo 'line ', debug_backtrace()[0]['line'], ": got $got\n";
}

/** The declared types of the first parameter and of the result. */
function types(string $function): string {
    $reflection = new ReflectionFunction($function);
    return ($reflection->getParameters()[0] ?? null)?->getType() . ' -> ' . $reflection->getReturnType();
}

function nested(int $depth, $inner, $key = 0) {
    while ($depth--) $inner = [$key => $inner];
    return $inner;
}
