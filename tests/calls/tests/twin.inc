<?php
/** What $run returns, throws, prints and raises, as one text. */
function outcome(callable $run): string
{
    set_error_handler(fn (int $level, string $message) => print("[$level: $message] "));
    ob_start();
    try {
        echo json_encode($run(), JSON_PRESERVE_ZERO_FRACTION | JSON_UNESCAPED_SLASHES);
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage();
    }
    restore_error_handler();
    return ob_get_clean();
}

function show(callable $run): void
{
    echo outcome($run), "\n";
}

/** Reports each of $natives whose outcome is not that of $twin, at first or once its caches are filled. */
function agree(string $label, callable $twin, callable ...$natives): void
{
    for ($round = 0; $round < 3; $round++) {
        foreach ($natives as $index => $native) {
            [$expected, $got] = [outcome($twin), outcome($native)];
            if ($expected !== $got) {
                echo "$label, way $index, round $round:\n  PHP:  $expected\n  Rust: $got\n";
                return;
            }
        }
    }
}

final class Noisy
{
    public function __construct(public bool $throws = false) {}

    public function __destruct()
    {
        echo "[destroyed] ";
        if ($this->throws) throw new Exception('from the destructor');
    }
}
