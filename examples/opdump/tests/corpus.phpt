--TEST--
The run over a folder of tests, on a few of this project's
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';

$library = getenv('HOWDAH_EXTENSION');
$tokenizer = is_file(ini_get('extension_dir') . '/tokenizer.so') ? ['extension=tokenizer'] : [];
echo child_with(["extension=$library", 'pcre.jit=0', ...$tokenizer], [__DIR__ . '/../corpus.php', $library, __DIR__]);
?>
--EXPECTF--
files: %d
listed: %d
refused by the compiler: %d
different tokens: 0
crashes: 0
