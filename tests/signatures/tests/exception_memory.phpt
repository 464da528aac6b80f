--TEST--
Throwing and reading exceptions leaves memory flat
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip needs the Zend allocator'); ?>
--FILE--
<?php
require __DIR__ . '/show.inc';
function round_of_throws(): void {
    for ($i = 0; $i < 2000; $i++) {
        try { sig_parse("x$i"); } catch (Sig\BadNumber $e) { assert($e->getMessage() === "bad number x$i"); $e->text(); }
        try { sig_store_error('under context'); } catch (Exception $e) { $e->getPrevious()->keyName; }
        try { sig_wrap('io as source', fn () => throw new Exception("n$i")); } catch (Exception) {}
    }
}
round_of_throws();
$before = memory_get_usage();
round_of_throws();
show(fn () => memory_get_usage() - $before < 4096);
?>
--EXPECT--
true
