<?php
set_error_handler(function (int $level, string $message): bool {
    echo [E_WARNING => 'Warning', E_NOTICE => 'Notice', E_DEPRECATED => 'Deprecated'][$level], ': ', visible($message), "\n";
    return true;
});

function visible(string $bytes): string
{
    return addcslashes($bytes, "\0..\37\177..\377");
}

/** Prints the result of $run as JSON, or the chain of exceptions that it throws. */
function show(callable $run): void
{
    try {
        echo json_encode($run(), JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Throwable $e) {
        for ($links = []; $e; $e = $e->getPrevious()) {
            $links[] = $e::class . ($e->getCode() ? "({$e->getCode()})" : '') . ': ' . visible($e->getMessage());
        }
        echo implode(' <- ', $links), "\n";
    }
}

/** Prints a declaration, as Reflection describes it. */
function declaration(string $name): void
{
    $function = str_contains($name, '::') ? new ReflectionMethod(...explode('::', $name)) : new ReflectionFunction($name);
    $parameters = preg_replace('/^Parameter #\d+ \[ <\w+> (.*) \]$/s', '$1', $function->getParameters());
    $result = $function->hasTentativeReturnType() ? "tentative {$function->getTentativeReturnType()}" : $function->getReturnType();
    echo $name, '(', implode(', ', $parameters), ')', $result ? ": $result" : '', "\n";
}
