--TEST--
The handlers have the symbols that a C extension's would
--SKIPIF--
<?php
PHP_OS_FAMILY === 'Linux' or die('skip the symbols are added on Linux');
getenv('USE_ZEND_ALLOC') === '0' and die('skip valgrind would check nm');
?>
--FILE--
<?php
preg_match_all('/ (zim_\w+)$/m', shell_exec('nm ' . escapeshellarg(getenv('HOWDAH_EXTENSION'))), $found);
sort($found[1]);
echo implode("\n", $found[1]), "\n";
?>
--EXPECT--
zim_MyExt___construct
zim_MyExt_created
zim_MyExt_strtolower
zim_MyExt_strtoupper
zim_MyExt_version
