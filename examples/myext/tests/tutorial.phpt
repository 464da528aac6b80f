--TEST--
The classes do what the tutorial says
--FILE--
<?php
$object = new MyExt;
echo MyExt::BUILD_DATE, ' ', MyExt::$author, ' ', $object->version(), ' ', MyExt::created(), "\n";
echo $object->strtolower('MiXed'), ' ', (new MyExt_Child)->strtoupper('MiXed'), ' ', MyExt::created(), "\n";
var_dump(new MyExt_Child instanceof MyExt_Interface);
eval('class Grandchild extends MyExt_Child {}');
?>
--EXPECTF--
2017-08-09 14:48 howdah 1.0.1 1
mixed MIXED 2
bool(true)

Fatal error: Class Grandchild %s final class %SMyExt_Child%S in %a
