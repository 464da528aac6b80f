--TEST--
An error after the request goes to the server's log
--SKIPIF--
<?php PHP_VERSION_ID >= 80200 or die('skip the CLI of PHP 8.1 may close standard error with the request'); ?>
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
foreach (['error post_deactivate', 'error shutdown'] as $order) {
    putenv("LIFECYCLE_FAIL=$order");
    echo child(['extension=' . library('lifecycle')], '');
}
?>
--EXPECT--
lifecycle: post_deactivate failed: no database
lifecycle: shutdown failed: no database
