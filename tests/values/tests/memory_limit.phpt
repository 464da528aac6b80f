--TEST--
An endless iterator ends in PHP's usual fatal error
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip needs the Zend allocator'); ?>
--INI--
memory_limit=8M
--FILE--
<?php
register_shutdown_function(fn() => print("shut down\n"));
count(v_hinted(PHP_INT_MAX, PHP_INT_MAX));
echo "not reached\n";
?>
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted%A
shut down
