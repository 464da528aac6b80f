--TEST--
The classes behave as the same ones written in PHP do
--FILE--
<?php
$script = __DIR__ . '/scenarios.inc';
ob_start();
require $script;
$ours = explode("\n## ", ob_get_clean());
$twin = explode("\n## ", shell_exec(escapeshellarg(PHP_BINARY) . ' -n -d error_reporting=-1 ' . escapeshellarg($script)));
foreach ($twin as $index => $expected) {
    if ($ours[$index] !== $expected) echo "twin: $expected\nours: $ours[$index]\n";
}
var_dump((new ReflectionClass('MyExt'))->isInternal(), count($twin) > 40, end($twin));
?>
--EXPECT--
bool(true)
bool(true)
string(4) "end
"
