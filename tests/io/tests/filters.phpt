--TEST--
Filters see each stage of a stream's life, and fail cleanly
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();
$text = str_repeat('abcdefg', 30000);
show(fn () => file_get_contents("php://filter/read=io.swap.7/resource=data:,$text") === strrev($text));
show(fn () => file_get_contents('php://filter/read=io.swap.2|string.toupper|io.swap.4/resource=data:,abcd'));
$stream = memory();
stream_filter_append($stream, 'io.swap.3', STREAM_FILTER_WRITE);
show(fn () => [fwrite($stream, 'ab'), fwrite($stream, 'cdef'), stream_get_contents($stream, null, 0)]);
show(fn () => file_get_contents('php://filter/read=io.swap.3/resource=data:,ab'));
show(fn () => stream_filter_append(memory(), 'io.swap.x', STREAM_FILTER_READ));

echo "-- stages\n";
$script = fn ($operation, $bytes) => "<$operation$bytes>";
$filter = stream_filter_append($stream = memory(), 'io.scripted', STREAM_FILTER_WRITE, $script);
fwrite($stream, '1');
fflush($stream);
stream_filter_remove($filter);
fwrite($stream, '2');
show(fn () => [stream_get_contents($stream, null, 0), io_guards()]);
// The engine has read to the end already.
$file = tempnam(sys_get_temp_dir(), 'io');
file_put_contents($file, "header\nbody");
fgets($stream = fopen($file, 'r'));
stream_filter_append($stream, 'io.scripted', STREAM_FILTER_READ, $script);
show(fn () => stream_get_contents($stream));
unlink($file);

echo "-- errors\n";
foreach ([fn () => '!error', fn () => '!lie', fn () => '!panic', fn () => throw new LogicException('thrown')] as $script) {
    stream_filter_append($stream = memory(), 'io.scripted', STREAM_FILTER_WRITE, $script);
    show(fn () => fwrite($stream, 'a'));
    show(fn () => [fwrite($stream, 'b'), ftell($stream), io_guards()]);
}
stream_filter_append($stream = memory('abc'), 'io.scripted', STREAM_FILTER_READ, fn () => '!error');
show(fn () => io_read_all($stream));
// Output before the error does not make it look like the end.
show(fn () => io_read_all(fopen('php://filter/read=io.swap.2|string.toupper/resource=data:,abc', 'r')));

echo "-- re-entry\n";
$intrusions = [fn ($stream) => fclose($stream), fn ($stream) => fwrite($stream, 'inner'), fn ($stream, $filter) => stream_filter_remove($filter)];
foreach ($intrusions as $intrusion) {
    $filter = stream_filter_append($stream = memory(), 'io.scripted', STREAM_FILTER_WRITE, function ($operation, $bytes) use (&$stream, &$filter, $intrusion) {
        if ($bytes === 'outer') {
            ob_start();
            $result = $intrusion($stream, $filter);
            ob_end_clean();
            show(fn () => $result);
        }
        return $bytes;
    });
    show(fn () => [fwrite($stream, 'outer'), stream_get_contents($stream, null, 0), fclose($stream)]);
}

echo "-- a persistent stream would outlive the filter\n";
$listener = stream_socket_server('tcp://127.0.0.1:0');
$stream = stream_socket_client('tcp://' . stream_socket_get_name($listener, false), flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_PERSISTENT);
show(fn () => stream_filter_append($stream, 'io.swap.2', STREAM_FILTER_READ));
show(fn () => [io_write($stream, "hello\n"), io_close($stream), io_line(stream_socket_accept($listener))]);
?>
--EXPECTF--
true
"CDAB"
[2,4,"cbafed"]
[file_get_contents(): The filter's input ended too early]
""
[stream_filter_append(): invalid digit found in string]
[stream_filter_append(): Unable to %s filter "io.swap.x"]
false
-- stages
["<filter1><flush><finish>2",0]
"<filterbody><finish>"
-- errors
[fwrite(): filter failed]
false
[false,0,0]
[fwrite(): The filter miscounted its bytes]
false
[false,0,0]
Error: Rust panicked at %s: filter panicked
[false,0,0]
LogicException: thrown
[false,0,0]
[io_read_all(): filter failed]
Exception: Failed to read from the stream
[io_read_all(): The filter's input ended too early]
Exception: Failed to read from the stream
-- re-entry
false
[5,"outer",true]
false
[5,"outer",true]
false
[5,"outer",true]
-- a persistent stream would outlive the filter
[stream_filter_append(): Cannot use this filter with a persistent stream]
[stream_filter_append(): Unable to %s filter "io.swap.2"]
false
[null,null,"hello\n"]
