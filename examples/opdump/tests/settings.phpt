--TEST--
Scripts are printed only when active, and run only when allowed
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';

file_put_contents($path = __DIR__ . '/included.tmp', '<?php function f() {} echo "ran\n";');
$include = function () use ($path): string {
    ob_start();
    include $path;
    $output = ob_get_clean();
    return json_encode([substr_count($output, 'number of ops'), str_ends_with($output, "\nran\n"), function_exists('f')]) . "\n";
};
ini_set('opdump.active', 'On');
ini_set('opdump.execute', 'Off');
echo $include();
ini_set('opdump.execute', 'On');
echo $include();
unlink($path);
ini_set('opdump.active', 'Off');
eval('echo "quiet\n";');
$load = ['extension=' . getenv('HOWDAH_EXTENSION'), 'opdump.active=1', 'opdump.execute=0'];
echo child($load, 'echo (;'), child($load, 'function f() {} function f() {}');
?>
--EXPECTF--
[2,false,false]
[2,true,true]
quiet

Parse error: syntax error, unexpected token ";" in script on line 1
[exit 255]

Fatal error: Cannot redeclare %s in script on line 1
[exit 255]
