--TEST--
Statement and call hooks run, unless the extension says not to instrument
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';

$script = <<<'PHP'
    function f($x) {
        return $x;
    }
    ini_set('hooks.record', 'statement');
    if (f(1)) {
        f(2);
    }
    echo events();
    PHP;
$load = ['extension=' . library('lifecycle'), 'extension=' . library('engine-hooks')];
echo preg_replace('/howdah\w+/', 'main', child($load, $script));
var_dump(child([...$load, 'hooks.instrument=0'], $script));
?>
--EXPECT--
TBD
