--TEST--
Input that is cut short or damaged is never read in silence
--FILE--
<?php
$file = __DIR__ . '/damage.zst';
file_put_contents("zstd://$file", $text = implode(' ', range(1, 60)));
$frame = file_get_contents($file);

$warnings = [];
set_error_handler(function ($level, $message) use (&$warnings) { $warnings[] = $message; });
$ways = [
    'wrapper' => fn () => file_get_contents("zstd://$file"),
    'read filter' => fn () => file_get_contents("php://filter/read=zstd.decompress/resource=$file"),
    'write filter' => function () use ($file) {
        file_put_contents("php://filter/write=zstd.decompress/resource=$file.out", file_get_contents($file));
        return file_get_contents("$file.out");
    },
];
$inputs = ["$frame junk", $frame . substr($frame, 0, 9)];
for ($at = 0; $at < strlen($frame); $at++) {
    $inputs[] = substr($frame, 0, $at);
}
$flipped = array_map(fn ($at) => substr_replace($frame, $frame[$at] ^ "\x10", $at, 1), range(0, strlen($frame) - 1));
foreach ($ways as $way => $read) {
    $silent = 0;
    foreach ([...$inputs, ...$flipped] as $input) {
        file_put_contents($file, $input);
        $warnings = [];
        // A few bits of a header do not matter.
        $is_harmless = $read() === $text && in_array($input, $flipped, true);
        $silent += !$warnings && !$is_harmless;
    }
    file_put_contents($file, substr($frame, 0, -1));
    $warnings = [];
    $read();
    echo "$way: $silent silent, ", json_encode($warnings), "\n";
}

file_put_contents($file, 'not a frame');
$stream = fopen("zstd://$file", 'r');
var_dump(fread($stream, 10), feof($stream), end($warnings));
unlink($file);
unlink("$file.out");
?>
--EXPECT--
wrapper: 0 silent, ["file_get_contents(): incomplete frame"]
read filter: 0 silent, ["file_get_contents(): incomplete frame"]
write filter: 0 silent, ["file_put_contents(): incomplete frame"]
bool(false)
bool(true)
string(33) "fread(): Unknown frame descriptor"
