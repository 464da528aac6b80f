--TEST--
A Zend extension hears of those that are loaded after it
--SKIPIF--
<?php PHP_VERSION_ID < 80500 && is_file(ini_get('extension_dir') . '/opcache.so') or die('skip needs a shared opcache'); ?>
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

echo strstr(journal(fn () => child(['extension=' . library('lifecycle'), 'zend_extension=' . library('engine-hooks'), ...opcache()], '')), ',', true);
?>
--EXPECT--
NewExtension { name: "Zend OPcache" }
