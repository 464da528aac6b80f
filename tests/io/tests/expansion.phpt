--TEST--
A filter's output is whole however it is read, and stays within memory_limit
--INI--
memory_limit=32M
--SKIPIF--
<?php getenv('USE_ZEND_ALLOC') === '0' and die('skip needs memory_limit'); ?>
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();
$file = tempnam(sys_get_temp_dir(), 'io');
function expanding($stream)
{
    stream_filter_append($stream, 'io.expand', STREAM_FILTER_READ);
    return $stream;
}
function length($stream): float
{
    for ($length = 0; !feof($stream); $length += strlen(fread($stream, 1 << 16)));
    return $length / (1 << 16);
}
function socket(string $content)
{
    [$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    fwrite($far, $content);
    return $near;
}

file_put_contents($file, $large = str_repeat('x', 1000));
$temp = fopen('php://temp', 'r+');
fwrite($temp, $large);
rewind($temp);
show(fn () => array_map(fn ($stream) => length(expanding($stream)), [fopen($file, 'r'), memory($large), $temp, popen("cat '$file'", 'r')]));
show(fn () => io_copy(expanding(fopen($file, 'r')), fopen('/dev/null', 'w')) >> 16);
show(fn () => file_put_contents('php://filter/write=io.expand/resource=/dev/null', $large));

echo "-- where input cannot wait\n";
$small = str_repeat('x', 50);
show(fn () => length(expanding(socket($small))));
show(fn () => length(fopen("php://filter/read=io.expand|string.toupper/resource=data:,$small", 'r')));
$filter = stream_filter_append($stream = memory($small), 'io.expand', STREAM_FILTER_READ);
show(fn () => [strlen(fread($stream, 1 << 16)), stream_filter_remove($filter), length($stream)]);
show(fn () => fread(expanding(socket($large)), 10));
unlink($file);
?>
--EXPECT--
[1000,1000,1000,1000]
1000
1000
-- where input cannot wait
50
50
[65536,true,49]
[fread(): The filter's output exceeds memory_limit]
false
