--TEST--
Constants are computed at startup, from INI settings too
--INI--
lifecycle.workers=9
--FILE--
<?php
var_dump(LIFECYCLE_SAPI);
echo json_encode(Lifecycle\LIMITS), "\n";
echo json_encode(array_keys((new ReflectionExtension('lifecycle'))->getConstants())), "\n";
?>
--EXPECT--
string(3) "cli"
[9,64]
["LIFECYCLE_SAPI","Lifecycle\\LIMITS"]
