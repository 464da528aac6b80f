--TEST--
Whatever fails under any call into the engine, each destructor runs once and the next request works
--FILE--
<?php
require __DIR__ . '/requests.inc';
require __DIR__ . '/failures.inc';

/** A pattern for the events of a request. */
function expected(string $failure, string $kind, string $temperament): string
{
    $handled = $temperament === 'passes it on' || $temperament === 'implicit' && $kind !== 'Drop' ? 'caught it' : '[\w ]+';
    return match ($failure) {
        'fatal error', 'memory limit', 'timeout' => 'triggered, fatal',
        'exit' => 'triggered',
        'exception', 'throwing error handler' => "triggered, $handled, ended",
        // Before 8.4 the engine refuses to switch fibers in a destructor.
        'fiber switch' => 'triggered, (resumed, [\w ]+' . (PHP_VERSION_ID < 80400 ? '|[\w ]+' : '') . '), ended',
        'fiber destroyed' => 'triggered' . (PHP_VERSION_ID < 80400 ? '(, caught FiberError|, returned|, caught Error)?' : '') . ', ended',
    };
}

$is_valgrind = getenv('USE_ZEND_ALLOC') === '0';
foreach (['fatal error', 'memory limit', 'timeout', 'exit', 'exception', 'throwing error handler', 'fiber switch', 'fiber destroyed'] as $failure) {
    $step = match (true) {
        $failure === 'timeout' && PHP_ZTS && !getenv('HOWDAH_SOAK') => 61,
        $is_valgrind => 7,
        default => 1,
    };
    $count = $failure === 'memory limit' && $is_valgrind ? 0 : intdiv(count(cases()) - 1, $step) + 1;
    $lines = $count ? requests(__DIR__ . '/failures.inc', $count, [$failure, '0', "$step"]) : [];
    $previous = 'the start';
    foreach ($lines as $line) {
        [$kind, $temperament, $ledger, $events] = json_decode($line);
        $ledger === [0, 0] or exit("$failure: after $previous the ledger is " . json_encode($ledger));
        $previous = "$kind, author $temperament";
        // An error that the author drops is never thrown, so its class is never loaded.
        $pattern = $kind === 'throw' && $temperament !== 'passes it on' ? '[\w ]+, ended' : expected($failure, $kind, $temperament);
        preg_match("/^$pattern$/", $events) or print("$failure under $previous: $events\n");
    }
    echo $failure, count($lines) === $count ? ": all requests ran\n" : ": stopped after $previous\n";
}
?>
--EXPECT--
fatal error: all requests ran
memory limit: all requests ran
timeout: all requests ran
exit: all requests ran
exception: all requests ran
throwing error handler: all requests ran
fiber switch: all requests ran
fiber destroyed: all requests ran
