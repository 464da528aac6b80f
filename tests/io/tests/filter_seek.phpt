--TEST--
A seek discards the input that an expanding filter has left for later
--FILE--
<?php
foreach ([tmpfile(), fopen('php://memory', 'r+'), fopen('php://temp', 'r+')] as $stream) {
    fwrite($stream, implode(range('a', 'z')));
    rewind($stream);
    stream_filter_append($stream, 'io.expand', STREAM_FILTER_READ);
    echo fread($stream, 3), ' ';
    rewind($stream);
    echo implode(array_map(fn ($run) => $run[0], str_split(stream_get_contents($stream), 1 << 16))), "\n";
}
?>
--EXPECT--
aaa abcdefghijklmnopqrstuvwxyz
aaa abcdefghijklmnopqrstuvwxyz
aaa abcdefghijklmnopqrstuvwxyz
