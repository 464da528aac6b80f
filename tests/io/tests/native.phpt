--TEST--
Rust's readers and writers behave as streams, whatever they or their callbacks do
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();
$stream = io_reader("a,b\nline\n" . str_repeat('x', 300000));
show(fn () => [fgetcsv($stream, escape: ''), fgets($stream), strlen(fread($stream, 200000)), feof($stream), strlen(stream_get_contents($stream)), feof($stream)]);
show(fn () => array_intersect_key(stream_get_meta_data($stream), ['mode' => 0, 'seekable' => 0]));
show(fn () => @fwrite($stream, 'x'));
$writer = io_buffered($target = memory());
show(fn () => [fwrite($writer, 'abc'), ftell($target), fflush($writer), ftell($target), fwrite($writer, 'de'), fclose($writer), ftell($target)]);
show(fn () => [fseek($cursor = io_cursor('abc'), -9, SEEK_END), fwrite($cursor, str_repeat('y', 400000)), ftell($cursor)]);

/** A stream that gives these answers to that operation. */
function answering(string $wanted, ...$answers)
{
    return io_scripted(function ($operation) use ($wanted, &$answers) {
        $answer = $operation === $wanted ? array_shift($answers) : null;
        return $answer instanceof Closure ? $answer() : $answer;
    });
}

echo "-- errors\n";
foreach (['!error', '!block', '!interrupt', '!lie', '!panic', fn () => throw new LogicException('thrown')] as $answer) {
    $stream = answering('read', $answer, 'later');
    show(fn () => [fread($stream, 10), feof($stream)]);
    show(fn () => fwrite(answering('write', $answer), 'abc'));
}
show(fn () => fflush(answering('flush', '!error')));
show(fn () => fclose(answering('close', '!error')));
show(fn () => io_close(answering('close', '!error')));
show(fn () => fclose(answering('close', '!panic')));

echo "-- re-entry\n";
$intrusions = [
    fn ($stream) => fclose($stream),
    fn ($stream) => fread($stream, 1),
    fn ($stream) => stream_set_chunk_size($stream, 1 << 20) && fgets($stream),
];
foreach ($intrusions as $intrusion) {
    $stream = answering('read', function () use (&$stream, $intrusion) { $intrusion($stream); return "line\n"; });
    show(fn () => fgets($stream));
}
$stream = answering('read', function () use (&$stream) { ob_start(); pclose($stream); ob_end_clean(); return "line\n"; });
show(fn () => [fgets($stream), fclose($stream)]);
show(fn () => io_guards());

echo "-- closed while an exception is in flight\n";
show(function () {
    $stream = answering('close', function () { echo "closing\n"; });
    throw new LogicException('first');
});

echo "-- exit goes on, whatever closing throws\n";
show(function () {
    $stream = answering('close', fn () => throw new LogicException('instead'));
    exit("exit\n");
});
?>
--EXPECTF--
[["a","b"],"line\n",200000,false,100000,true]
{"mode":"rb","seekable":false}
[fwrite(): Stream is not writable]
false
[3,0,true,3,2,true,5]
[-1,400000,400000]
-- errors
[fread(): read failed]
[false,true]
[fwrite(): write failed]
false
["",false]
0
["later",false]
3
[fread(): The stream miscounted its bytes]
[false,true]
[fwrite(): The stream miscounted its bytes]
false
Error: Rust panicked at %s: read panicked
Error: Rust panicked at %s: write panicked
LogicException: thrown
LogicException: thrown
[fflush(): flush failed]
false
[fclose(): close failed]
true
[io_close(): close failed]
Exception: The stream failed while closing
Error: Rust panicked at %s: close panicked
-- re-entry
[fclose(): %s]
"line\n"
[fread(): The stream is in use]
"line\n"
[fgets(): The stream is in use]
[fgets(): The stream is in use]
false
["line\n",true]
0
-- closed while an exception is in flight
closing
LogicException: first
-- exit goes on, whatever closing throws
exit
