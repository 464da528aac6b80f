--TEST--
The graph has each branch and edge, and names stay text
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';
$load = ['extension=' . getenv('HOWDAH_EXTENSION'), 'opdump.active=1'];

$script = __DIR__ . '/a "b" &amp; \N.tmp';
file_put_contents($script, '<?php chdir("/"); if (time()) echo "\"]"; else echo 2;');
child_with([...$load, 'opdump.graph=graph.tmp'], [$script], __DIR__);
$graph = file_get_contents(__DIR__ . '/graph.tmp');
unlink($script);
unlink(__DIR__ . '/graph.tmp');
preg_match('/label="(.*)"\n/', $graph, $label);
echo basename($label[1]), "\n", substr_count($graph, ' -> '), ' ', preg_match_all('/^ +op_\w+ \[label="([^"\\\\]|\\\\.)*"\]$/m', $graph), "\n";
echo strstr(child([...$load, 'opdump.graph=/no/such/folder/graph'], ''), 'Warning');
?>
--EXPECT--
a \"b\" &amp;amp; \\N.tmp
6 4
Warning: opdump: request shutdown failed: cannot write /no/such/folder/graph: No such file or directory (os error 2) in Unknown on line 0
