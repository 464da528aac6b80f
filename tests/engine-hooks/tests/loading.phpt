--TEST--
Either line loads the library, as both do, and dl() is refused
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

[$first, $library] = ['extension=' . library('lifecycle'), library('engine-hooks')];
$script = 'function seen() {} seen(); var_dump(extension_loaded("engine_hooks"), in_array("engine_hooks", get_loaded_extensions(true)));';
foreach ([["extension=$library"], ["zend_extension=$library"], ["zend_extension=$library", "extension=$library"]] as $lines) {
    echo journal(fn () => print child([$first, ...$lines], $script));
}
echo preg_replace('/.*(with engine_hooks.*?\n).*/s', '$1', child_with([$first, "zend_extension=$library"], ['-v']));
$dl = 'dl("' . basename($library) . '"); echo "loaded";';
foreach (['hooks.observe=1', 'hooks.observe=0'] as $setting) {
    echo child([$first, $setting, 'extension_dir=' . dirname($library)], $dl);
}
?>
--EXPECT--
TBD
