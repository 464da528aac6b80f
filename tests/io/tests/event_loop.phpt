--TEST--
A loop of fibers waits for the tasks of two extensions with stream_select
--FILE--
<?php
require __DIR__ . '/common.inc';
function await(object $task): mixed
{
    while (!$task->isDone()) {
        Fiber::suspend($task->stream());
    }
    return $task->await(0);
}

function run(Closure ...$routines): void
{
    $fibers = array_map(fn ($routine) => new Fiber($routine), $routines);
    $streams = array_filter(array_map(fn ($fiber) => $fiber->start(), $fibers));
    for ($none = null; $ready = $streams; $streams = array_filter($streams)) {
        stream_select($ready, $none, $none, 30) or exit('stuck');
        foreach ($ready as $key => $_) {
            $streams[$key] = $fibers[$key]->resume();
        }
    }
}

// Each can go on only after the one below it.
run(
    fn () => show(fn () => await(io_gated(0, 'error'))),
    fn () => show(fn () => [await(io_gated(1)), await(io_thread_task(fn ($from) => $from))]) ?? io_open_gate(0),
    fn () => show(fn () => [await(tasks_sleep(10)), await(io_ask(3, fn ($number) => $number))]) ?? io_open_gate(1),
);

echo "-- when the stream is readable\n";
function is_ready($stream, int $seconds = 0): int
{
    [$ready, $none] = [[$stream], null];
    return stream_select($ready, $none, $none, $seconds);
}
$task = io_gated(2);
show(fn () => [is_ready($task->stream()), $task->stream() === $task->stream(), fclose($task->stream()), is_ready($task->stream())]);
show(fn () => [$task->cancel(), is_ready($task->stream()), $task->isDone(), is_ready($task->stream())]);
$done = Io\Job::of('done');
show(fn () => [$done->await(), is_ready($done->stream())]);
$stream = io_gated(3)->stream();
show(fn () => [is_ready($stream), io_open_gate(3), is_ready($stream, 30)]);
?>
--EXPECT--
[null,6]
["value","thread"]
DomainException: it failed
-- when the stream is readable
[0,true,true,0]
[true,1,true,1]
[["done"],1]
[0,null,1]
