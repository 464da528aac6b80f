--TEST--
Without the module that it requires, nothing of the library is left
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';

foreach (['extension', 'zend_extension'] as $line) {
    echo child(["$line=" . library('engine-hooks')], 'var_dump(function_exists("events"), extension_loaded("engine_hooks"));');
}
?>
--EXPECTF--
%AWarning: Cannot load module "engine_hooks" because required module "lifecycle" is not loaded in Unknown on line 0
bool(false)
bool(false)
%AWarning: Cannot load module "engine_hooks" because required module "lifecycle" is not loaded in Unknown on line 0
bool(false)
bool(false)
