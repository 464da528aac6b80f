--TEST--
As in a built-in, all arguments are checked and coerced before the value of any is refused
--FILE--
<?php
require __DIR__ . '/show.inc';
class Loud { function __toString() { echo "[cast] "; return 'a'; } }
show(fn () => sig_order(300, 'a', []));
show(fn () => sig_order(1, "\xff", 'x'));
show(fn () => sig_order(300, new Loud(), null, null));
show(fn () => sig_order(300, "\xff", '1'));
show(fn () => sig_order(300, 'a', '1', 5));
show(fn () => sig_order([], 'a', null));
show(fn () => sig_order('1', new Loud(), null, 'strlen'));
show(fn () => sig_order(count: [], text: 'a', byte: 300));
?>
--EXPECTF--
TypeError: sig_order(): Argument #3 ($count) must be of type int, array given
TypeError: sig_order(): Argument #3 ($count) must be of type int, string given
[cast] Deprecated: sig_order(): Passing null to parameter #3 ($count) of type int is deprecated
ValueError: sig_order(): Argument #1 ($byte) %s
ValueError: sig_order(): Argument #1 ($byte) %s
TypeError: sig_order(): Argument #4 ($callback) must be a valid callback or null, no array or string given
TypeError: sig_order(): Argument #1 ($byte) must be of type int, array given
[cast] Deprecated: sig_order(): Passing null to parameter #3 ($count) of type int is deprecated
"1 a 0 true"
TypeError: sig_order(): Argument #3 ($count) must be of type int, array given
