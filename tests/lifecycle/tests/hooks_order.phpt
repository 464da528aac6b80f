--TEST--
Hooks run in order however the script ends
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

// Without the Zend allocator there is no memory_limit.
putenv('USE_ZEND_ALLOC=1');
$load = ['extension=' . library('lifecycle'), 'display_errors=0'];
foreach (['', 'exit(3);', 'throw new Exception;', 'ini_set("memory_limit", "4M"); for ($a = [];;) $a[] = [$a];'] as $end) {
    echo journal(fn () => child($load, "register_shutdown_function('note', 'shutdown function'); note('script'); $end"));
}
?>
--EXPECT--
startup, request_startup, script, shutdown function, request_shutdown, post_deactivate, shutdown
startup, request_startup, script, shutdown function, request_shutdown, post_deactivate, shutdown
startup, request_startup, script, shutdown function, request_shutdown, post_deactivate, shutdown
startup, request_startup, script, shutdown function, request_shutdown, post_deactivate, shutdown
