--TEST--
A hook that fails or panics is reported, and the later ones still run
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

$load = ['extension=' . library('lifecycle')];
foreach (['error startup', 'error request_startup', 'panic request_startup', 'error request_shutdown'] as $order) {
    putenv("LIFECYCLE_FAIL=$order");
    echo "== $order\n", journal(fn () => print child($load, 'try { echo "script\n"; } catch (Throwable) { echo "caught\n"; }'));
}
putenv('LIFECYCLE_FAIL');
foreach (['exit(7);', 'throw new Exception("late");', 'eval("class self {}");'] as $body) {
    echo "== $body\n", journal(fn () => print child($load, "function at_request_shutdown() { $body }"));
}
?>
--EXPECTF--
== error startup

Warning: lifecycle: no database in Unknown on line 0

Fatal error: Unable to start lifecycle module in Unknown on line 0
[exit 254]
startup
== error request_startup

Fatal error: lifecycle: request startup failed: no database in Unknown on line 0
[exit 255]
startup, request_startup, request_shutdown, post_deactivate, shutdown
== panic request_startup

Fatal error: lifecycle: request startup failed: Rust panicked at %s: no database in Unknown on line 0
[exit 255]
startup, request_startup, request_shutdown, post_deactivate, shutdown
== error request_shutdown
script

Warning: lifecycle: request shutdown failed: no database in Unknown on line 0
startup, request_startup, request_shutdown, post_deactivate, shutdown
== exit(7);
[exit 7]
startup, request_startup, request_shutdown, post_deactivate, shutdown
== throw new Exception("late");

Warning: lifecycle: request shutdown failed: late in Unknown on line 0
startup, request_startup, request_shutdown, post_deactivate, shutdown
== eval("class self {}");

Fatal error: Cannot use %s as it is reserved in script(1) : eval()'d code on line 1
[exit 255]
startup, request_startup, request_shutdown, post_deactivate, shutdown
