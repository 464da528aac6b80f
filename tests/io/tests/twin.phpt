--TEST--
Rust and PHP take turns on a stream, and get what PHP alone would
--FILE--
<?php
require __DIR__ . '/common.inc';
mt_srand(7);
$content = implode("\n", array_map(fn () => str_repeat(chr(mt_rand(97, 122)), mt_rand(0, 20) ** 3), range(0, 40)));
$file = tempnam(sys_get_temp_dir(), 'io');
file_put_contents($file, $content);
$temp = fopen('php://temp/maxmemory:1000', 'r+');
fwrite($temp, $content);
rewind($temp);

foreach (['memory' => memory($content), 'file' => fopen($file, 'r+'), 'temp' => $temp, 'native' => io_cursor($content)] as $kind => $stream) {
    $twin = memory($content);
    $read = function ($length) use ($stream) {
        for ($bytes = ''; strlen($bytes) < $length && ($more = io_read($stream, $length - strlen($bytes))) !== ''; $bytes .= $more);
        return $bytes;
    };
    for ($step = 0; $step < 1000; $step++) {
        [$length, $at] = [mt_rand(1, 22) ** 3, mt_rand(0, strlen($content))];
        $text = substr($content, $at >> 1, $length >> 4);
        [$got, $expected] = match ($operation = mt_rand(0, 8)) {
            0 => [$read($length), fread($twin, $length)],
            1 => [io_line($stream), (string) fgets($twin)],
            2 => [fgets($stream), fgets($twin)],
            3 => [fread($stream, $length), fread($twin, $length)],
            4 => [io_seek($stream, $at, SEEK_SET), fseek($twin, $at) ?: $at],
            5 => [io_seek($stream, -$at, SEEK_END), fseek($twin, -$at, SEEK_END) ?: ftell($twin)],
            6 => [io_seek($stream, $by = -min($length, ftell($twin)), SEEK_CUR), fseek($twin, $by, SEEK_CUR) ?: ftell($twin)],
            7 => [io_write($stream, $text) ?? strlen($text), fwrite($twin, $text)],
            8 => [fwrite($stream, $text), fwrite($twin, $text)],
        };
        if ($got !== $expected || ftell($stream) !== ftell($twin)) {
            exit("$kind differs at step $step, operation $operation");
        }
    }
    $lines = [];
    rewind($stream);
    io_each_line($stream, function ($line) use (&$lines) { $lines[] = "$line\n"; });
    echo $kind, ' ', (int) (rtrim(implode($lines)) === rtrim(stream_get_contents($twin, null, 0))), "\n";
}
unlink($file);
?>
--EXPECT--
memory 1
file 1
temp 1
native 1
