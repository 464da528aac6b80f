--TEST--
Access levels, restoring, php.ini, and a value that changes while it is borrowed
--INI--
lifecycle.log.path=/var/a b.log
lifecycle.level=3
lifecycle.mode=off
other.count=5
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';

var_dump(ini_set('lifecycle.log.path', 'x'), ini_set('lifecycle.level', '1'));
echo setting('log.path'), setting('level'), setting('mode'), setting('count'), "\n";
echo json_encode(array_map(fn ($entry) => $entry['access'], ini_get_all('lifecycle'))), "\n";
echo labels_around(fn () => ini_set('lifecycle.label', 'changed')), "\n";
ini_restore('lifecycle.label');
echo setting('label'), "\n";
$load = 'extension=' . library('lifecycle');
echo child([$load, 'lifecycle.workers=99'], 'echo setting("workers"), ini_get("lifecycle.workers"), "\n";');
echo child([$load], 'var_dump(ini_set("lifecycle.label", "panic"), setting("label"));');
echo child([$load], 'set_error_handler(fn () => exit("exits\n")); ini_set("lifecycle.workers", "0"); echo "goes on";');
?>
--EXPECT--
TBD
