--TEST--
A fatal error runs the destructors of every Rust frame in order, and then goes on
--INI--
fatal_error_backtraces=0
--FILE--
<?php
require __DIR__ . '/outcome.inc';
register_shutdown_function(fn () => print(dropped_so_far() . "\n"));
try {
    call_between_guards(fn () => call_between_guards(fn () => eval('function strlen() {}')));
} finally {
    echo "not reached\n";
}
?>
--EXPECTF--
Fatal error: Cannot redeclare %Sstrlen() in %s on line %d
inner outer inner outer
