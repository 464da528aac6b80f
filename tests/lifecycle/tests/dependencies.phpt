--TEST--
Dependencies are declared, and a conflict keeps the module out
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';

echo json_encode((new ReflectionExtension('lifecycle'))->getDependencies()), "\n";
echo count((new ReflectionExtension('lifecycle'))->getFunctions()) > 5 ? "has functions\n" : "has none\n";
echo child(['extension=' . library('hello'), 'extension=' . library('lifecycle')], 'var_dump(function_exists("tenant"));');
?>
--EXPECTF--
{"standard":"Required","json":"Optional","absent":"Optional","hello":"Conflicts"}
has functions
%AWarning: Cannot load module "lifecycle" because conflicting module "hello" is already loaded in Unknown on line 0
bool(false)
