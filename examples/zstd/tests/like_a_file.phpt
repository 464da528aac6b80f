--TEST--
zstd:// gives whole reads, and seeks forward
--FILE--
<?php
$file = __DIR__ . '/like_a_file.zst';
$records = array_map(fn ($number) => sprintf("%011d\n", $number), range(0, 59999));
file_put_contents("zstd://$file", array_slice($records, 0, 30001));
file_put_contents("zstd://$file", array_slice($records, 30001), FILE_APPEND);
$stream = fopen("zstd://$file", 'r');
var_dump(array_map(fn () => fread($stream, 12), $records) === $records, fread($stream, 1), feof($stream));
var_dump(strlen(fread(fopen("zstd://$file", 'r'), 500000)));
echo file_get_contents("zstd://$file", offset: 12 * 40000, length: 12);

echo "-- among lines\n";
$stream = fopen("zstd://$file", 'r');
echo fgets($stream), rewind($stream), fgets($stream), fseek($stream, 12, SEEK_CUR), fgets($stream);
echo fseek($stream, 12 * 50000), fgets($stream);
// What fails loses nothing.
echo fseek($stream, 0), fgets($stream), fseek($stream, 0, SEEK_END), fgets($stream);
echo (int) @fwrite($stream, 'x'), fgets($stream), ftell($stream) / 12, "\n";

echo "-- an error comes after the data before it\n";
file_put_contents("zstd://$file", 'whole');
file_put_contents($file, 'junk', FILE_APPEND);
$stream = fopen("zstd://$file", 'r');
var_dump(fread($stream, 100));
var_dump(fread($stream, 100));
unlink($file);
?>
--EXPECTF--
bool(true)
string(0) ""
bool(true)
int(500000)
00000040000
-- among lines
00000000000
100000000000
000000000002
000000050000
-100000050001
-100000050002
000000050003
50004
-- an error comes after the data before it
string(5) "whole"

Warning: fread(): Unknown frame descriptor in %s
bool(false)
