--TEST--
Time goes to the function that spent it
--FILE--
<?php
require __DIR__ . '/profile.inc';

$folded = profile('stacks', 'function sleeps() { usleep(20000); } function calls() { sleeps(); } calls(); calls();', ['profiler.builtins=0']);
preg_match_all('/^(.+) (\d+)$/m', $folded, $lines);
echo implode("\n", $lines[1]), "\n";
var_dump($lines[2][2] >= 40_000_000);
var_dump(str_contains(profile('stacks', 'usleep(1);'), 'main;usleep ') === PHP_VERSION_ID >= 80200);
?>
--EXPECT--
main
main;calls
main;calls;sleeps
bool(true)
bool(true)
