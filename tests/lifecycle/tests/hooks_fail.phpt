--TEST--
A hook that fails or panics is reported, and the later ones still run
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

$load = ['extension=' . library('lifecycle')];
foreach (['error startup', 'error request_startup', 'panic request_startup', 'error request_shutdown', 'error post_deactivate', 'error shutdown'] as $order) {
    putenv("LIFECYCLE_FAIL=$order");
    echo "== $order\n", journal(fn () => print child($load, 'try { echo "script\n"; } catch (Throwable) { echo "caught\n"; }'));
}
putenv('LIFECYCLE_FAIL');
foreach (['exit(7);', 'throw new Exception("late");', 'eval("class self {}");'] as $body) {
    echo "== $body\n", journal(fn () => print child($load, "function at_request_shutdown() { $body }"));
}
?>
--EXPECT--
TBD
