--TEST--
Unbounded recursion through Rust ends as it does through a built-in
--SKIPIF--
<?php ini_get('zend.max_allowed_stack_size') === false and die('skip this PHP does not check its native stack'); ?>
--INI--
zend.max_allowed_stack_size=512K
--FILE--
<?php
require __DIR__ . '/twin.inc';

function through_built_in() { return array_map('through_built_in', [1]); }
function through_callable() { return by_tuple('through_callable'); }
class Echoing { function ping() { return ping($this); } }

show('through_built_in');
show('through_callable');
show(fn () => ping(new Echoing));
?>
--EXPECTF--
Error: Maximum call stack size of %d bytes %s
Error: Maximum call stack size of %d bytes %s
Error: Maximum call stack size of %d bytes %s
