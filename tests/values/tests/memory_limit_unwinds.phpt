--TEST--
Many small allocations, or one far past the limit, end in one fatal error with Rust unwound
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip needs the Zend allocator'); ?>
--FILE--
<?php
$php = getenv('TEST_PHP_EXECUTABLE') . ' ' . getenv('TEST_PHP_EXTRA_ARGS');
foreach (['strings', 'lists', 'one string', 'one list', 'one table'] as $how) {
    $code = "register_shutdown_function(fn () => print('shut down')); v_exhaust('$how'); echo 'not reached';";
    $lines = [];
    exec("$php -d memory_limit=8M -d fatal_error_backtraces=0 -r " . escapeshellarg($code) . ' 2>&1', $lines, $status);
    echo "$how: $status ", preg_replace('/ exhausted[^|]*/', '', implode('|', array_filter($lines))), "\n";
}
?>
--EXPECT--
strings: 255 Fatal error: Allowed memory size of 8388608 bytes|dropped|shut down
lists: 255 Fatal error: Allowed memory size of 8388608 bytes|dropped|shut down
one string: 255 Fatal error: Allowed memory size of 8388608 bytes|dropped|shut down
one list: 255 Fatal error: Allowed memory size of 8388608 bytes|dropped|shut down
one table: 255 Fatal error: Allowed memory size of 8388608 bytes|dropped|shut down
