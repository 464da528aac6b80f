--TEST--
Results, deprecations and Reflection equal those of ext/ctype
--SKIPIF--
<?php if (!is_file(ini_get('extension_dir') . '/ctype.so')) die('skip this PHP has no ctype.so'); ?>
--FILE--
<?php
function transcript(string $library): array {
    $command = [PHP_BINARY, '-n', '-dpcre.jit=0', '-d', "extension=$library", __DIR__ . '/transcript.inc'];
    return explode("\n", shell_exec(implode(' ', array_map('escapeshellarg', $command))));
}
[$original, $ours] = [transcript('ctype'), transcript(getenv('HOWDAH_EXTENSION'))];
var_dump(count($original) > 7000, array_diff_assoc($original, $ours));
?>
--EXPECT--
bool(true)
array(0) {
}
