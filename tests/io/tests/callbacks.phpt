--TEST--
Workers have callbacks run on PHP's thread while it waits
--FILE--
<?php
require __DIR__ . '/common.inc';
show(fn () => io_ask(4, fn ($number) => $number * 10)->await());
show(fn () => io_thread(fn ($from) => "from a $from"));
show(fn () => io_ask(1, fn () => 'text')->await());
$thrown = new LogicException('thrown');
try {
    io_ask(1, fn () => throw $thrown)->await();
} catch (LogicException $caught) {
    show(fn () => $caught === $thrown);
}

echo "-- reports come in order and before the result, even if they wait\n";
$seen = [];
$task = io_report(3000, function ($number) use (&$seen) {
    $number % 500 or io_ask(1, fn () => 0)->await();
    $seen[] = $number;
});
show(fn () => $task->await());
show(fn () => $seen === range(1, 3000));
$task = io_report(2, fn ($number) => $number === 1 ? throw new LogicException('in a report') : print("second\n"));
show(fn () => $task->await());
show(fn () => $task->await());

echo "-- any wait serves them\n";
$other = io_ask(1, fn () => io_open_gate(0) ?? 5);
show(fn () => [io_gated(0)->await(), $other->await()]);

echo "-- a callback cancels its task, or suspends its fiber\n";
$task = io_ask(9, function () use (&$task) { return (int) $task->cancel(); });
show(fn () => $task->await());
$task = io_ask(2, fn () => Fiber::suspend());
$fiber = new Fiber(fn () => show(fn () => $task->await()));
$fiber->start();
show(fn () => $task->await(0.01));
$fiber->resume(1);
$fiber->resume(2);

echo "-- the callable is released when the task is over\n";
$callback = fn () => 1;
$weak = WeakReference::create($callback);
io_ask(1, $callback)->await();
unset($callback);
show(fn () => $weak->get());

io_ask(1, function () { exit('exit'); })->await();
echo 'not reached';
?>
--EXPECT--
100
"from a thread"
TypeError: Return value of the callback must be of type int, string given
true
-- reports come in order and before the result, even if they wait
"reported"
true
LogicException: in a report
second
"reported"
-- any wait serves them
["value",5]
-- a callback cancels its task, or suspends its fiber
Io\JobCancelledException: The task was cancelled
Io\JobTimeoutException: The wait timed out
3
-- the callable is released when the task is over
null
exit
