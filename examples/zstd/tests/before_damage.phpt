--TEST--
The filter passes on what precedes an error, and then fails
--FILE--
<?php
$file = __DIR__ . '/before_damage.zst';
$filtered = "php://filter/read=zstd.decompress/resource=$file";
set_error_handler(function ($level, $message) { echo '[', explode(': ', $message)[1], '] '; });
$drain = function ($stream, callable $read) {
    for ($all = ''; !feof($stream);) {
        $all .= $read($stream);
    }
    return $all;
};
$ways = [
    'whole' => fn () => file_get_contents($filtered),
    'lines' => fn () => $drain(fopen($filtered, 'r'), fgets(...)),
    'records' => fn () => $drain(fopen($filtered, 'r'), fn ($stream) => stream_get_line($stream, 5000, '|')),
    'chain' => fn () => file_get_contents("php://filter/read=zstd.decompress|string.tolower/resource=$file"),
    'data' => fn () => file_get_contents('php://filter/read=zstd.decompress/resource=data:,' . rawurlencode(file_get_contents($file))),
    'write' => function () use ($file) {
        $stream = fopen("php://filter/write=zstd.decompress/resource=$file.out", 'w');
        fwrite($stream, file_get_contents($file));
        fclose($stream);
        return file_get_contents("$file.out");
    },
];
foreach ($ways as $way => $read) {
    echo "$way: ";
    foreach (["hello\n", implode("\n", range(1, 300000)) . "\n"] as $text) {
        file_put_contents("zstd://$file", $text);
        file_put_contents($file, str_repeat('junk', 5000), FILE_APPEND);
        echo $read() === $text ? 'kept ' : 'LOST ';
    }
    echo "|\n";
}

file_put_contents("zstd://$file", 'hello');
file_put_contents($file, 'junk', FILE_APPEND);
$stream = fopen($filtered, 'r');
var_dump(fread($stream, 100));
var_dump(fread($stream, 100));
var_dump(copy($filtered, "$file.out"));
unlink($file);
unlink("$file.out");
?>
--EXPECT--
whole: [Unknown frame descriptor] kept [Unknown frame descriptor] kept |
lines: [Unknown frame descriptor] kept [Unknown frame descriptor] kept |
records: [Unknown frame descriptor] kept [Unknown frame descriptor] kept |
chain: [Unknown frame descriptor] kept [Unknown frame descriptor] kept |
data: [Unknown frame descriptor] kept [Unknown frame descriptor] kept |
write: [Unknown frame descriptor] kept [Unknown frame descriptor] kept |
string(5) "hello"
[Unknown frame descriptor] bool(false)
[Unknown frame descriptor] bool(false)
