--TEST--
What a stream parameter accepts, and the errors of its operations
--FILE--
<?php
require __DIR__ . '/common.inc';
echo (new ReflectionFunction('io_read'))->getParameters()[0], "\n";
$closed = memory();
fclose($closed);
foreach (['text', null, $closed, stream_context_create()] as $wrong) {
    show(fn () => io_line($wrong));
}

echo "-- files\n";
$file = tempnam(sys_get_temp_dir(), 'io');
show(fn () => io_write(fopen($file, 'r'), 'x'));
show(fn () => io_line(fopen($file, 'w')));
show(fn () => io_seek(memory('abc'), -1, SEEK_CUR));
show(fn () => io_copy(memory('copied'), $to = fopen($file, 'w')) . ' ' . file_get_contents($file));
unlink($file);

echo "-- sockets\n";
[$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
io_write($far, "one\ntwo\nthree");
show(fn () => [io_line($near), fgets($near), io_seek($near, 1, SEEK_CUR), io_read($near, 100)]);
show(fn () => io_seek($near, 0, SEEK_SET));
stream_set_timeout($near, 0, 1000);
show(fn () => io_read_error($near));
[$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
stream_set_blocking($near, false);
show(fn () => io_read_error($near));
io_close($far);
show(fn () => [io_read_error($near), is_resource($far)]);

echo "-- filters\n";
show(fn () => io_line(fopen('php://filter/read=string.toupper/resource=data:,shout', 'r')));

echo "-- a stored writer flushes when it is dropped, by the collector too\n";
class Cyclic extends IoLog { public $self; }
$log = new Cyclic($stream = memory());
$log->self = $log;
$log->write('late');
unset($log);
show(fn () => [ftell($stream), gc_collect_cycles(), stream_get_contents($stream, null, 0)]);
?>
--EXPECT--
Parameter #0 [ <required> $stream ]
TypeError: io_line(): Argument #1 ($stream) must be of type resource, string given
TypeError: io_line(): Argument #1 ($stream) must be of type resource, null given
TypeError: io_line(): Argument #1 ($stream) must be an open stream resource
TypeError: io_line(): Argument #1 ($stream) must be an open stream resource
-- files
Exception: Bad file descriptor (os error 9)
Exception: Bad file descriptor (os error 9)
Exception: The stream cannot seek to that position
"6 copied"
-- sockets
["one\n","two\n",9,"hree"]
Exception: The stream does not support seeking
"TimedOut"
"WouldBlock"
[null,false]
-- filters
"SHOUT"
-- a stored writer flushes when it is dropped, by the collector too
[0,1,"late"]
