--TEST--
PHP code closes or changes a stream while Rust is using it
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();

echo "-- between operations\n";
$stream = memory("a\nb\nc\n");
show(fn () => io_each_line($stream, fn ($line) => print(fclose($stream) . " $line\n")));

echo "-- while bytes are lent\n";
$stream = memory('abcdefgh');
show(fn () => io_peek($stream, 4, fn () => fclose($stream) && str_repeat('x', 8000)));
$stream = memory('abcdefgh');
show(fn () => [io_peek($stream, 4, fn () => fread($stream, 1)), fread($stream, 9)]);
$stream = memory('abcdefgh');
show(fn () => [io_peek($stream, 4, fn () => fread($stream, 6)), fread($stream, 9)]);
$stream = memory('abcdefgh');
show(fn () => [io_peek($stream, 4, fn () => fwrite($stream, 'WXYZ!')), fread($stream, 9)]);

echo "-- inside the stream's own wrapper\n";
foreach (['fclose', 'io_close', 'io_line'] as $function) {
    Scripted::$script = function ($operation) use (&$stream, $function) {
        return $operation === 'read' ? show(fn () => $function($stream)) ?? 'data' : null;
    };
    $stream = fopen('user://', 'r');
    show(fn () => [io_read_all($stream), fclose($stream)]);
}

echo "-- pclose, which older versions do not refuse\n";
Scripted::$script = function ($operation) use (&$stream) { $operation === 'write' and pclose($stream); };
$stream = fopen('user://', 'w');
ob_start();
show(fn () => io_write($stream, 'x'));
var_dump(str_contains(ob_get_clean(), is_resource($stream) ? 'null' : 'The stream is closed'));

echo "-- by another fiber\n";
Scripted::$script = fn ($operation) => $operation === 'read' ? Fiber::suspend() : null;
$stream = fopen('user://', 'r');
$fiber = new Fiber(fn () => show(fn () => io_read_all($stream)));
$fiber->start();
show(fn () => fclose($stream));
show(fn () => io_line($stream));
$fiber->resume('resumed');
$stream = fopen('user://', 'r');
$fiber = new Fiber(fn () => io_read_all($stream));
$fiber->start();
unset($fiber);
show(fn () => [io_guards(), fclose($stream)]);

echo "-- exceptions keep their identity\n";
$thrown = new LogicException;
Scripted::$script = fn ($operation) => $operation === 'read' ? throw $thrown : null;
try {
    io_read_all(fopen('user://', 'r'));
} catch (LogicException $caught) {
    var_dump($caught === $thrown);
}

echo "-- a fatal error\n";
Scripted::$script = fn ($operation) => $operation === 'read' ? eval('class Scripted {}') : null;
$stream = fopen('user://', 'r');
register_shutdown_function(fn () => show(fn () => [io_guards(), fclose($stream)]));
io_read_all($stream);
?>
--EXPECTF--
-- between operations
1 a
Exception: The stream is closed
-- while bytes are lent
"abcd"
["abcd","efgh"]
["abcd","gh"]
["abcd","fgh"]
-- inside the stream's own wrapper
[fclose(): %s]
false
["data",true]
Exception: The stream is in use
["data",true]
Exception: The stream is in use
["data",true]
-- pclose, which older versions do not refuse
bool(true)
-- by another fiber
[fclose(): %s]
false
Exception: The stream is in use
"resumed"
[0,true]
-- exceptions keep their identity
bool(true)
-- a fatal error

Fatal error: Cannot %s Scripted%A
[0,true]
