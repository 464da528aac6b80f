--TEST--
A stream stays open until the last of the operations that fibers have begun on it ends
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();

$stream = io_scripted(fn ($operation) => $operation === 'read' ? Fiber::suspend() : null);
stream_filter_append($stream, 'io.scripted', STREAM_FILTER_WRITE, fn ($operation) => $operation === 'filter' ? Fiber::suspend() : null);
$reader = new Fiber(fn () => show(fn () => fread($stream, 4)));
$writer = new Fiber(fn () => show(fn () => fwrite($stream, 'abc')));
$reader->start();
$writer->start();
$reader->resume('data');
show(fn () => fclose($stream));
$writer->resume('ABC');
show(fn () => [fclose($stream), io_guards()]);
?>
--EXPECTF--
"data"
[fclose(): %s]
false
3
[true,0]
