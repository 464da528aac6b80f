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
--EXPECTF--
bool(false)
bool(false)
Some("/var/a b.log")3Off5
{"lifecycle.cache_size":7,"lifecycle.enabled":7,"lifecycle.label":7,"lifecycle.level":6,"lifecycle.log.path":4,"lifecycle.mode":7,"lifecycle.offset":7,"lifecycle.ratio":7,"lifecycle.workers":7,"other.count":7}
plain changed
"plain"

Warning: Invalid "lifecycle.workers" setting "99": it must be in the range 1..=64 in Unknown on line 0
44
lifecycle: Rust panicked at %s: a bad label
bool(false)
string(7) ""plain""
exits
