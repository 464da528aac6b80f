<?php
/** Prints the result of $run as JSON, or what it throws. */
function show(callable $run): void
{
    try {
        echo json_encode($run(), JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}
