--TEST--
Statement and call hooks run, unless the extension says not to instrument
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';

$script = <<<'PHP'
    function f($x) {
        return $x;
    }
    $events = 'events'; ini_set('hooks.record', 'statement');
    if (f(1)) {
        f(2);
    }
    echo $events();
    PHP;
$load = ['extension=' . library('lifecycle'), 'extension=' . library('engine-hooks')];
echo preg_replace('/howdah\w+/', 'main', child($load, $script));
var_dump(child([...$load, 'hooks.instrument=0'], $script));
?>
--EXPECT--
call_end main:4
statement main:5
call_begin main:5
statement f:2
call_end main:5
statement main:6
call_begin main:6
statement f:2
call_end main:6
statement main:8
call_begin main:8
string(0) ""
