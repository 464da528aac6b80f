--TEST--
A Rust stream gets all that a filter gives when it is removed
--FILE--
<?php
$stream = io_cursor('');
$filter = stream_filter_append($stream, 'io.scripted', STREAM_FILTER_WRITE, fn ($operation) => $operation === 'finish' ? str_repeat('x', 300_000) : null);
fwrite($stream, 'a');
stream_filter_remove($filter);
rewind($stream);
var_dump(strlen(stream_get_contents($stream)));

echo "-- a byte at a time\n";
$stream = io_stubborn(function ($operation, $bytes) { echo $bytes; });
$filter = stream_filter_append($stream, 'convert.base64-encode', STREAM_FILTER_WRITE);
fwrite($stream, 'a');
stream_filter_remove($filter);
?>
--EXPECT--
int(300000)
-- a byte at a time
YQ==
