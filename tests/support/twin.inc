<?php
/** What a script prints, returns, raises and throws, with the name of its class left out. */
function transcript(callable $script, string $class): string
{
    set_error_handler(function (int $level, string $message): void {
        echo "[$level $message] ";
    });
    ob_start();
    try {
        echo json_encode($script($class), JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR);
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage();
        unset($e);
    }
    restore_error_handler();
    return preg_replace(['/#\d+ \(/', '/\s+/'], ['(', ' '], str_replace($class, 'C', ob_get_clean()));
}

/** Prints the transcript of each script. With a twin, it also prints the twin's where that differs. */
function show_all(array $scripts, string $class = '', ?string $twin = null): void
{
    foreach ($scripts as $name => $script) {
        echo "$name: ", $ours = transcript($script, $class), "\n";
        if ($twin !== null && ($theirs = transcript($script, $twin)) !== $ours) {
            echo "  but the twin gives $theirs\n";
        }
    }
}

/** Prints only the scripts that tell a class from its twin. */
function show_differences(array $scripts, string $class, string $twin): void
{
    foreach ($scripts as $name => $script) {
        [$ours, $theirs] = [transcript($script, $class), transcript($script, $twin)];
        if ($ours !== $theirs) {
            echo "$name: $ours\n  but the twin gives $theirs\n";
        }
    }
    echo count($scripts), " scripts compared\n";
}
