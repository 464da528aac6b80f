--TEST--
exit, fatal errors and panics in and around hooks
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';

$load = ['extension=' . library('lifecycle'), 'extension=' . library('engine-hooks'), 'hooks.record=spy'];
$start = 'register_shutdown_function(fn () => print "shutdown\n" . events());';
foreach ([
    'function seen() { echo "body\n"; } spy(fn () => exit(3)); seen(); echo "after\n";',
    'function seen() { throw new Exception; } spy(fn ($stage) => $stage === "end" and exit(4)); try { seen(); } finally { echo "after\n"; }',
    'function seen() { echo "body\n"; } spy(fn () => eval("class self {}")); seen(); echo "after\n";',
    'function seen() { eval("class self {}"); } spy(fn ($stage) => print "$stage\n"); (new Fiber("seen"))->start();',
    'function seen() { exit(5); } spy(fn ($stage) => print "$stage\n"); seen();',
    'function seen_panic() { echo "body\n"; } seen_panic();',
] as $script) {
    echo "==\n", preg_replace('/(Fatal error).*/', '$1', child($load, "$start $script"));
}
?>
--EXPECTF--
==
shutdown
begin: The script is ending
end: The script is ending
[exit 3]
==
shutdown
end: The script is ending
end: The script is ending
[exit 4]
==

Fatal error
shutdown
begin: The script is ending
end: The script is ending
[exit 255]
==
begin

Fatal error
shutdown
end: The script is ending
[exit 255]
==
begin
shutdown
end: The script is ending
[exit 5]
==
engine_hooks: Rust panicked at %s: in a hook
body
shutdown
