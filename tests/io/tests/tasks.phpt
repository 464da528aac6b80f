--TEST--
Awaiting, cancelling and racing tasks
--FILE--
<?php
use Io\Job;
require __DIR__ . '/common.inc';
$task = io_gated(0);
show(fn () => $task->isDone());
show(fn () => $task->await(0));
show(fn () => $task->await(0.01));
show(fn () => $task->await(-1));
show(fn () => $task->await(NAN));
io_open_gate(0);
show(fn () => [$task->await(INF), $task->await(0), $task->isDone(), $task->cancel(), io_guards()]);

echo "-- errors surface at await, each time\n";
foreach (['error', 'panic'] as $how) {
    io_open_gate(0);
    $task = io_gated(0, $how);
    Job::any([$task]);
    show(fn () => $task->await());
}
$caught = array_map(function () use ($task) { try { $task->await(); } catch (Error $error) { return $error; } }, [0, 1]);
show(fn () => $caught[0] === $caught[1]);

echo "-- so does a panic in converting the result\n";
$task = io_unconvertible();
show(fn () => $task->await());
show(fn () => $task->await());

echo "-- cancel\n";
$task = io_gated(1);
show(fn () => [$task->cancel(), $task->cancel(), $task->isDone(), guards_left()]);
show(fn () => $task->await());

echo "-- a task without its object runs on\n";
io_gated(2);
show(fn () => [io_greet('later', 20), io_guards(), io_open_gate(2), guards_left()]);

echo "-- any\n";
$tasks = ['a' => io_gated(3), 7 => io_gated(4)];
show(fn () => Job::any($tasks, 0.01));
io_open_gate(4);
show(fn () => Job::any($tasks));
$tasks['a']->cancel();
show(fn () => Job::any($tasks, 0));
show(fn () => Job::any([]));
show(fn () => Job::any(['x' => tasks_sleep(0)]));

echo "-- the class\n";
show(fn () => new Job);
show(fn () => clone $task);
show(fn () => serialize($task));
foreach (['await', 'cancel', 'isDone', 'stream', 'any'] as $name) {
    $method = new ReflectionMethod(Job::class, $name);
    echo $name, '(', implode(', ', array_map(fn ($param) => "{$param->getType()} \$$param->name", $method->getParameters())), '): ', $method->getReturnType() ?? '-', "\n";
}
show(fn () => get_parent_class(Io\JobTimeoutException::class));
?>
--EXPECTF--
false
Io\JobTimeoutException: The wait timed out
Io\JobTimeoutException: The wait timed out
ValueError: Io\Job::await(): Argument #1 ($timeout) must be greater than or equal to 0
ValueError: Io\Job::await(): Argument #1 ($timeout) must be greater than or equal to 0
["value","value",true,false,0]
-- errors surface at await, each time
DomainException: it failed
Error: Rust panicked at %stasks.rs:%s: it panicked
true
-- so does a panic in converting the result
Error: Rust panicked at %s: the conversion panicked
Error: Rust panicked at %s: the conversion panicked
-- cancel
[true,false,true,0]
Io\JobCancelledException: The task was cancelled
-- a task without its object runs on
["Hello, later",1,null,0]
-- any
Io\JobTimeoutException: The wait timed out
7
"a"
ValueError: Io\Job::any(): Argument #1 ($tasks) must not be empty
TypeError: Io\Job::any(): Argument #1 ($tasks) at ["x"] must be of type Io\Job, Tasks\Task given
-- the class
Error: Call to private Io\Job::__construct() from %s
Error: Trying to clone an uncloneable object of class Io\Job
Exception: Serialization of 'Io\Job' is not allowed
await(?float $timeout): mixed
cancel(): bool
isDone(): bool
stream(): -
any(array $tasks, ?float $timeout): string|int
"RuntimeException"
