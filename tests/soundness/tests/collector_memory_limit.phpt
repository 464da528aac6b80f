--TEST--
Reaching memory_limit during a collection leaves live objects whole
--SKIPIF--
<?php
getenv('USE_ZEND_ALLOC') === '0' and die('skip needs the Zend allocator');
str_contains(file_get_contents(PHP_BINARY), 'zend_handle_delayed_oom') or die("skip this build's collector bails out by itself");
?>
--FILE--
<?php
require __DIR__ . '/requests.inc';
echo implode("\n", requests(__DIR__ . '/collection.inc', 2, extensions: ['fixed_array'])), "\n";
?>
--EXPECT--
Allowed memory size: 0 damaged
Allowed memory size: 0 damaged
