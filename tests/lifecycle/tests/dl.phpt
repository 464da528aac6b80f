--TEST--
dl() runs every hook, and takes the settings away again
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

$settings = ['extension_dir=' . getenv('HOWDAH_LIB_DIR'), 'lifecycle.workers=7'];
$load = 'dl("' . basename(library('lifecycle')) . '");';
echo journal(fn () => print child($settings, "$load ini_set('lifecycle.label', 'x'); echo setting('workers'), setting('label'), json_encode(counts()), PHP_EOL;"));
putenv('LIFECYCLE_FAIL=error request_startup');
echo child($settings, "try { $load } catch (Exception \$e) { echo \$e->getMessage(); }");
?>
--EXPECT--
7"x"[1,1,1]
startup, request_startup, make request, make thread, make process, request_shutdown, drop request, post_deactivate, drop process, shutdown, drop thread
no database
