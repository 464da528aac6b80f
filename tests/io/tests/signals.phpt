--TEST--
A signal ends a wait once its handler has run, and never goes to a worker
--SKIPIF--
<?php function_exists('pcntl_signal') && is_dir('/proc/self/task') or die('skip needs pcntl and /proc'); ?>
--FILE--
<?php
require __DIR__ . '/common.inc';
io_thread(fn () => '');
$masks = [];
foreach (glob('/proc/self/task/*') as $thread) {
    if (file_get_contents("$thread/comm") === "howdah-worker\n" && preg_match('/SigBlk:\s*\w{8}(\w{8})/', file_get_contents("$thread/status"), $found)) {
        $masks[] = array_product(array_map(fn ($signal) => hexdec($found[1]) >> $signal - 1 & 1, [SIGPROF, SIGALRM, SIGTERM, SIGINT, SIGCHLD, SIGUSR1]));
    }
}
pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2], $own);
show(fn () => [count($masks) > 1, array_unique($masks), $own]);

/** Has $handler run for a stream of signals while $wait runs. */
function signalled(Closure $handler, Closure $wait): void
{
    $is_waiting = false;
    pcntl_signal(SIGUSR1, function () use (&$is_waiting, $handler) {
        if ($is_waiting && preg_grep('/^(io_greet|await)$/', array_column(debug_backtrace(), 'function'))) {
            $handler();
        }
    });
    $sender = proc_open(['sh', '-c', 'while sleep 0.05 && kill -USR1 ' . getmypid() . '; do :; done 2>&-'], [], $pipes);
    $is_waiting = true;
    show($wait);
    $is_waiting = false;
    proc_terminate($sender);
    proc_close($sender);
}
$forever = fn () => io_greet('never', 3_600_000);
pcntl_async_signals(true);
signalled(fn () => throw new LogicException('from the handler'), $forever);
signalled(fn () => null, $forever);
show(fn () => io_guards());
$task = io_gated(0);
signalled(fn () => Io\Job::of('in the handler')->await(), fn () => $task->await());
io_open_gate(0);
pcntl_async_signals(false);
show(fn () => $task->await());

echo "-- without async signals it is no interrupt\n";
signalled(fn () => null, fn () => io_greet('late', 200));
?>
--EXPECT--
[true,[1],[]]
LogicException: from the handler
RuntimeException: The wait was interrupted by a signal
0
RuntimeException: The wait was interrupted by a signal
"value"
-- without async signals it is no interrupt
"Hello, late"
