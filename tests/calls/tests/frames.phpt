--TEST--
A frame that is pushed directly behaves as one that the engine pushes
--FILE--
<?php
require __DIR__ . '/callees.inc';
compare_callees();
?>
--EXPECT--
41 callees compared
150 deep
190000 from hot code
