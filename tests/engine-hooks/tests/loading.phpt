--TEST--
Either line loads the library, as both do, and dl() is refused
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

[$first, $library] = ['extension=' . library('lifecycle'), library('engine-hooks')];
$script = 'function seen() {} seen(); var_dump(extension_loaded("engine_hooks"), in_array("engine_hooks", get_loaded_extensions(true)));';
foreach ([["extension=$library"], ["zend_extension=$library"], ["zend_extension=$library", "extension=$library"]] as $lines) {
    echo strstr(journal(fn () => print child([$first, ...$lines], $script)), 'startup');
}
echo preg_replace('/.*(with engine_hooks.*?\n).*/s', '$1', child_with([$first, "zend_extension=$library"], ['-v']));
foreach ([$library, library('hookbench')] as $library) {
    echo child([$first, 'extension_dir=' . dirname($library)], 'dl("' . basename($library) . '"); echo "loaded";');
}
?>
--EXPECTF--
bool(true)
bool(true)
startup, zend startup, activate, request_startup, op_array, op_array, compiled, begin, end Returned, request_shutdown, deactivate, post_deactivate, zend shutdown, shutdown
bool(true)
bool(true)
startup, zend startup, activate, request_startup, op_array, op_array, compiled, begin, end Returned, request_shutdown, deactivate, post_deactivate, zend shutdown, shutdown
bool(true)
bool(true)
startup, zend startup, activate, request_startup, op_array, op_array, compiled, begin, end Returned, request_shutdown, deactivate, post_deactivate, zend shutdown, shutdown
with engine_hooks v%s, Copyright (c) nobody, by The Tester

Warning: engine_hooks: a Zend extension cannot be loaded once PHP has started, as by dl(): load it from php.ini in Unknown on line 0

Fatal error: Unable to start engine_hooks module in Unknown on line 0
[exit 255]

Warning: hookbench: an observer cannot be loaded once PHP has started, as by dl(): load it from php.ini in Unknown on line 0

Fatal error: Unable to start hookbench module in Unknown on line 0
[exit 255]
