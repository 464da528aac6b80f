--TEST--
More data than memory_limit passes through the wrapper and the filters
--ARGS--
48
--FILE--
<?php
require __DIR__ . '/volume.inc';
?>
--EXPECTF--
text: to wrapper %s
text: from read filter %s
text: from write filter %s
text: to filter %s
text: from wrapper %s
zeros: to wrapper %s
zeros: from read filter %s
zeros: from write filter %s
zeros: to filter %s
zeros: from wrapper %s
