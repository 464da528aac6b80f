--TEST--
Virtual properties do not depend on the cycle collector
--INI--
zend.enable_gc=0
--FILE--
<?php
echo json_encode(get_object_vars(new SnVirtual)), "\n";
?>
--EXPECT--
{"count":0}
