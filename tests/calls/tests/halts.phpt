--TEST--
Nothing that ends a script or a fiber can be swallowed
--FILE--
<?php
// A child would inherit this from valgrind, and then have no memory_limit.
putenv('USE_ZEND_ALLOC');

/** The callee runs twice first, so that the last call pushes its frame directly. */
function run(string $label, string $ending, string $call = 'swallow($f, fn () => print("second ran"))'): void
{
    $code = "register_shutdown_function(fn () => print(' | ' . by_tuple(fn () => 'shut down')));
        \$armed = false;
        \$f = function () use (&\$armed) { if (\$armed) { $ending; } };
        by_tuple(\$f); by_tuple(\$f); \$armed = true;
        try { echo $call; } catch (Throwable) { echo 'caught'; }
        echo 'went on';";
    $command = [PHP_BINARY, '-n', '-d', 'extension=' . getenv('HOWDAH_EXTENSION'), '-d', 'memory_limit=8M', '-d', 'fatal_error_backtraces=0', '-r', $code];
    $process = proc_open($command, [1 => ['pipe', 'w']], $pipes);
    $output = preg_replace('/\s+/', ' ', trim(stream_get_contents($pipes[1])));
    echo "$label: $output (", proc_close($process), ")\n";
}

run('exit', 'exit(3)');
run('exit, retried', 'exit(3)', 'retry_forever($f)');
run('exit in eval', 'exit(3)', 'parses(\'$GLOBALS["f"]();\')');
run('exit in a closure', 'exit(3)', 'exclusive()($f)');
run('exit in a built-in', 'exit(3)', 'by_tuple("array_map", $f, [1])');
run('exit with no frame', 'exit(3)', '($GLOBALS["late"] = new CallsOnDrop($f)) ? "" : ""');
run('fatal error', 'eval("function strlen() {}")');
run('memory', 'for ($all = [];;) $all[] = str_repeat("x", 100000)');
run('memory in a built-in', '', 'by_tuple("str_repeat", "x", 9 << 20) . by_tuple("print_r", "next ran")');
run('timeout with no loop in PHP', '', 'set_time_limit(1) . repeat_call("abs", PHP_INT_MAX)');

$suspend = fn () => Fiber::getCurrent() && Fiber::suspend();
by_tuple($suspend);
$fiber = new Fiber(function () use ($suspend) {
    try {
        echo swallow($suspend, fn () => print('second ran'));
    } catch (Throwable) {
        echo 'caught';
    } finally {
        echo "finally\n";
    }
});
$fiber->start();
echo by_tuple(fn () => "another call meanwhile\n");
unset($fiber);
echo "fiber destroyed\n";
?>
--EXPECTF--
exit: | shut down (3)
exit, retried: | shut down (3)
exit in eval: | shut down (3)
exit in a closure: | shut down (3)
exit in a built-in: | shut down (3)
exit with no frame: went on | shut down%r(dropped: [^|]*)?%r (3)
fatal error: Fatal error: Cannot redeclare %s | shut down (255)
memory: Fatal error: Allowed memory size %s on line %d | shut down (255)
memory in a built-in: Fatal error: Allowed memory size %s on line %d | shut down (255)
timeout with no loop in PHP: Fatal error: Maximum execution time %s on line %d | shut down (255)
another call meanwhile
finally
fiber destroyed
