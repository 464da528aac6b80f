--TEST--
max_execution_time ends a wait, and the future is dropped
--FILE--
<?php
register_shutdown_function(fn () => print(io_guards() . " guards\n"));
// Most builds count processor time, and a busy worker is then the first choice for the signal.
$busy = io_spin();
set_time_limit(1);
io_greet('never', 3_600_000);
?>
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %A
0 guards
