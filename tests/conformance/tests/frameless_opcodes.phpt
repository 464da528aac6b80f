--TEST--
Which calls are compiled as frameless
--SKIPIF--
<?php PHP_VERSION_ID >= 80400 or die('skip frameless calls came with PHP 8.4'); ?>
--FILE--
<?php
require __DIR__ . '/optimiser.inc';
$dump = optimised('function f($x) { return [direct_none(), direct_first($x), direct_second($x), direct_optional($x),
    direct_optional($x, 1, $x), direct_optional($x, 1, $x, true), direct_secret($x)]; }', 'opcache.opt_debug_level=0x20000');
preg_match_all('/FRAMELESS_ICALL_\d\(\w+\)|INIT_FCALL.*/', $dump, $ops);
echo implode("\n", $ops[0]), "\n";
?>
--EXPECTF--
FRAMELESS_ICALL_0(direct_none)
FRAMELESS_ICALL_1(direct_first)
FRAMELESS_ICALL_1(direct_second)
FRAMELESS_ICALL_1(direct_optional)
FRAMELESS_ICALL_3(direct_optional)
INIT_FCALL 4 %d string("direct_optional")
INIT_FCALL 1 %d string("direct_secret")
