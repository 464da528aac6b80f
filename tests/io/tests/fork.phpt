--TEST--
A forked child gets a runtime of its own, and cannot disturb its parent's
--SKIPIF--
<?php function_exists('pcntl_fork') or die('skip no pcntl'); ?>
--FILE--
<?php
require __DIR__ . '/common.inc';
/** Gives true in the child. The parent goes on when that has ended. */
function is_child(): bool
{
    if (!$child = pcntl_fork()) {
        return true;
    }
    pcntl_waitpid($child, $status);
    echo "the child ended with $status\n";
    return false;
}

$pipe = new IoPipe;
$pipe->pass(1);
[$pending, $settled] = [io_gated(0), Io\Job::of('settled')];
$settled->await();
if (is_child()) {
    show(fn () => [io_greet('child'), io_ask(2, fn ($number) => $number)->await(), $settled->await(), (new IoPipe)->pass(2)]);
    show(fn () => $pending->await());
    show(fn () => $pending->cancel());
    // This drops the parent's sockets.
    exit;
}
io_open_gate(0);
show(fn () => [$pending->await(), $pipe->pass(3)]);

echo "-- in the middle of a future\n";
$is_child = false;
show(function () use (&$is_child) {
    return io_between(function () use (&$is_child) { return ($is_child = is_child()) ? show(fn () => io_greet('nested')) : 'parent'; }, 200);
});
// The child never drops that future, nor so the callable in it.
$is_child && PHP_DEBUG and ini_set('report_memleaks', '0');
$is_child and exit(io_greet('afterwards') . "\n");

echo "-- in a task's callback\n";
show(function () use (&$is_child) {
    return io_ask(1, function () use (&$is_child) { $is_child = is_child(); return 5; })->await();
});
$is_child and exit(io_greet('afterwards') . "\n");
?>
--EXPECT--
["Hello, child",3,["settled"],2]
Error: The operation was started before a fork, and goes on only in the parent
Error: The operation was started before a fork, and goes on only in the parent
the child ended with 0
["value",3]
-- in the middle of a future
"Hello, nested"
Error: The operation was started before a fork, and goes on only in the parent
Hello, afterwards
the child ended with 0
"parent"
-- in a task's callback
Error: The operation was started before a fork, and goes on only in the parent
Hello, afterwards
the child ended with 0
5
