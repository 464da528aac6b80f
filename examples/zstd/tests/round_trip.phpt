--TEST--
The wrapper and the filters read each other's frames, and one from the zstd program
--FILE--
<?php
$file = __DIR__ . '/round trip.zst';
$text = implode("\n", range(1, 30000)) . random_bytes(1000);
$writers = ["zstd://$file", "php://filter/write=zstd.compress/resource=$file"];
$readers = ["zstd://$file", "php://filter/read=zstd.decompress/resource=$file"];
foreach ([$text, ''] as $data) {
    foreach ($writers as $writer) {
        file_put_contents($writer, $data);
        foreach ($readers as $reader) {
            echo (int) (file_get_contents($reader) === $data);
        }
    }
}

echo "\n-- a known frame, then an appended one\n";
file_put_contents($file, hex2bin('28b52ffd045831000068656c6c6f0a5388bd91'));
file_put_contents("zstd://$file", "again\n", FILE_APPEND);
echo json_encode(array_map('file', $readers)), "\n";

echo "-- compressing while reading\n";
$packed = file_get_contents('php://filter/read=zstd.compress/resource=data:,' . str_repeat('ab', 5000));
var_dump(strlen($packed) < 100, file_get_contents('zstd://data:;base64,' . base64_encode($packed)) === str_repeat('ab', 5000));

echo "-- levels\n";
$size = function (int $level) use ($file, $text) {
    file_put_contents("zstd://$file", $text, context: stream_context_create(['zstd' => ['level' => $level]]));
    return strlen(file_get_contents($file));
};
var_dump($size(-50) > $size(5));
$before = file_get_contents($file);
var_dump($size(99) === strlen($before));
var_dump(stream_filter_append(STDIN, 'zstd.compress', STREAM_FILTER_READ, ['level' => 99]));
try {
    stream_filter_append(STDIN, 'zstd.compress', STREAM_FILTER_READ, 'high');
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}

echo "-- fflush makes what was written readable\n";
[$out, $in] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
stream_filter_append($out, 'zstd.compress', STREAM_FILTER_WRITE);
stream_filter_append($in, 'zstd.decompress', STREAM_FILTER_READ);
stream_set_blocking($in, false);
fwrite($out, "ping\n");
fflush($out);
echo fgets($in);
fclose($out);

echo "-- with no mode, the direction that is not used does nothing\n";
foreach (['zstd.decompress' => $packed, 'zstd.compress' => 'plain'] as $filter => $content) {
    file_put_contents($file, $content);
    stream_filter_append($stream = fopen($file, 'r+'), $filter);
    var_dump(stream_get_contents($stream) !== '' && fclose($stream) && file_get_contents($file) === $content);
}
fwrite($stream = fopen('php://temp', 'w+'), $packed);
rewind($stream);
stream_filter_append($stream, 'zstd.decompress');
var_dump(strlen(stream_get_contents($stream)), fclose($stream));

echo "-- what cannot be opened\n";
var_dump(fopen("zstd://$file", 'r+'), fopen("zstd://$file.missing", 'r'));
unlink($file);
?>
--EXPECTF--
11111111
-- a known frame, then an appended one
[["hello\n","again\n"],["hello\n","again\n"]]
-- compressing while reading
bool(true)
bool(true)
-- levels
bool(true)

Warning: file_put_contents(zstd://%s): Failed to open stream: The level must be between -%d and 22 in %s
bool(true)

Warning: stream_filter_append(): The level must be between -%d and 22 in %s

Warning: stream_filter_append(): Unable to create or locate filter "zstd.compress" in %s
bool(false)
%AThe level must be of type ?int, string given
-- fflush makes what was written readable
ping
-- with no mode, the direction that is not used does nothing
bool(true)
bool(true)
int(10000)
bool(true)
-- what cannot be opened

Warning: fopen(zstd://%s): Failed to open stream: The mode must be r, w, a or x in %s

Warning: fopen(zstd://%s.missing): Failed to open stream: No such file or directory in %s
bool(false)
bool(false)
