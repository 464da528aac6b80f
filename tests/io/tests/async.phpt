--TEST--
An async fn is a blocking function, in which PHP may wait again or switch fibers
--FILE--
<?php
require __DIR__ . '/common.inc';
show(fn () => array_map(fn ($name) => (string) (new ReflectionFunction($name))->getReturnType(), ['io_greet', 'io_fail', 'io_squares']));
show(fn () => [io_greet('Ann'), io_greet(milliseconds: 0, name: 'Bo'), io_squares(3), io_block_on(), (new IoPipe)->pass(7)]);
show(fn () => io_fail(false));
show(fn () => io_fail(true));
show(fn () => io_between(fn () => io_between(fn () => [io_greet('nested'), Io\Job::of('task')->await()])));
show(fn () => io_between(fn () => throw new LogicException('thrown')));

echo "-- fibers that end in the order in which they began\n";
$fibers = array_map(fn () => new Fiber(fn () => show(fn () => io_between(Fiber::suspend(...)))), [0, 1, 2]);
array_walk($fibers, fn ($fiber) => $fiber->start());
$fibers[0]->resume('first');
show(fn () => io_greet('between'));
$fibers[1]->resume('second');
unset($fibers);
show(fn () => io_guards());

register_shutdown_function(fn () => show(fn () => [io_guards(), io_greet('shutdown')]));
io_between(function () { exit("exit\n"); }, 3_600_000);
?>
--EXPECTF--
["string","int","array"]
["Hello, Ann","Hello, Bo",[1,4,9],null,7]
Exception: after a sleep
Error: Rust panicked at %s: after a sleep
["Hello, nested",["task"]]
LogicException: thrown
-- fibers that end in the order in which they began
"first"
"Hello, between"
"second"
0
exit
[0,"Hello, shutdown"]
