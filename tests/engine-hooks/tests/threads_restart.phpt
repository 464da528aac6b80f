--TEST--
Observers and compile hooks work on threads, and after a restart
--SKIPIF--
<?php require __DIR__ . '/../../support/threads.inc'; Threads::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/threads.inc';

$script = <<<'PHP'
    ini_set('hooks.record', 'call compile statement');
    eval('function seen() {}'); seen(); echo outline_string('<?php class A {}'), ' ', substr_count(events(), "\n") > 8 ? 'hooked' : 'missed';
    PHP;
$lines = library('lifecycle') . "\"\nzend_extension=\"" . library('engine-hooks');
echo json_encode(Threads::run($lines, ['script' => $script], $script, starts: 2, threads: 4, rounds: 5));
?>
--EXPECT--
{"check":{"main [A] hooked":2},"script":{"main [A] hooked":40}}
