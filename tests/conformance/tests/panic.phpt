--TEST--
A panic is an Error that says where it happened, and prints nothing
--FILE--
<?php
require __DIR__ . '/outcome.inc';
show(fn () => index_past_the_end(3));
show(fn () => panic_with_a_number());
show(fn () => call_between_guards(fn () => index_past_the_end(9)));
echo dropped_so_far(), "\n";
?>
--EXPECTF--
Error: Rust panicked at %searly_exits.rs:%d:%d: index out of bounds: the len is 3 but the index is 3
Error: Rust panicked at %searly_exits.rs:%d:%d: (no message)
Error: Rust panicked at %searly_exits.rs:%d:%d: index out of bounds: the len is 3 but the index is 9
guard guard inner outer
