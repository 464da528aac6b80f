--TEST--
A stream that the script never closes still gets a whole frame
--FILE--
<?php
$file = __DIR__ . '/unclosed.zst';
$endings = ['', 'exit;', 'throw new Exception;', 'trigger_error("", E_USER_ERROR);', '$GLOBALS["a"] = $GLOBALS["b"] = $stream;'];
foreach (["zstd://$file", "php://filter/write=zstd.compress/resource=$file"] as $url) {
    foreach ($endings as $ending) {
        $code = 'function f($url) { $stream = fopen($url, "w"); fwrite($stream, "kept"); ' . $ending . ' } f($argv[1]);';
        $command = [PHP_BINARY, '-n', '-d', 'extension=' . getenv('HOWDAH_EXTENSION'), '-d', 'error_reporting=E_WARNING', '-d', 'display_errors=1', '-r', $code, $url];
        proc_close(proc_open($command, [], $pipes));
        echo file_get_contents("zstd://$file"), ' ';
        unlink($file);
    }
    echo "|\n";
}

require __DIR__ . '/../../../tests/support/child.inc';
$output = child(['extension=' . getenv('HOWDAH_EXTENSION')], '$stream = fopen("zstd://php://output", "w"); fwrite($stream, "output");');
echo file_get_contents('zstd://data:;base64,' . base64_encode($output)), "\n";
?>
--EXPECT--
kept kept kept kept kept |
kept kept kept kept kept |
output
