--TEST--
Compile hooks see each script, and can refuse or skip it
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';

file_put_contents($path = __DIR__ . '/included.tmp', '<?php function f() {} class A { function m() {} } echo "ran\n";');
ini_set('hooks.record', 'compile');
ini_set('hooks.skip', '1');
var_dump(include $path, eval('function g() {} echo "ran";'), function_exists('f'), class_exists('A'));
try { eval('('); } catch (ParseError $e) { echo "ParseError\n"; }
ini_set('hooks.skip', '0');
include $path;
unlink($path);
foreach (['echo "forbidden";', '$unwanted = 1; echo "ran";', '('] as $code) {
    try { eval($code); } catch (Throwable $e) { echo $e->getMessage(), "\n"; }
}
echo events();
$load = ['extension=' . library('lifecycle'), 'extension=' . library('engine-hooks')];
echo child($load, '$unwanted = 1; echo "ran";'), child($load, '(');
?>
--EXPECT--
int(1)
int(1)
bool(false)
bool(false)
ParseError
ran
not allowed
no such variables
Unclosed '('
before included.tmp
after main f A::m [A]
before function g() {} echo "ran";
after main g []
before (
before included.tmp
after main f A::m [A]
before echo "forbidden";
before $unwanted = 1; echo "ran";
after main []
before (

Fatal error: engine_hooks: compiling failed: no such variables in Unknown on line 0
[exit 255]

Parse error: Unclosed '(' in script on line 1
[exit 255]
