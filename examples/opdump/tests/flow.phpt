--TEST--
Branches and paths on any version: no repeats, a cap, and no trouble with size
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';
$load = ['extension=' . getenv('HOWDAH_EXTENSION'), 'opdump.active=1'];

$paths = function (string $code, string ...$settings) use ($load): array {
    $listing = child([...$load, 'opdump.execute=0', ...$settings], $code);
    preg_match_all('/^path #\d+: (.*)/m', $listing, $found);
    return [count($found[1]), count(array_unique($found[1])), str_contains($listing, 'more paths')];
};
foreach (['echo 1;', '$a ?? $b;', '$a ?: $b;', '$a?->b;', '$a ?? throw $e;', 'do { f(); } while ($a);', 'while ($a) if ($b) f(); else g();',
    'try { f(); } catch (A) {} catch (B) {}', 'switch ($a) { case "a": case "b": f(); }'] as $code) {
    echo "$code ", json_encode($paths($code)), "\n";
}
echo json_encode([$paths(str_repeat('if ($a) f();', 8)), $paths(str_repeat('if ($a) f();', 5000), 'opdump.max_paths=10')]), "\n";
?>
--EXPECT--
echo 1; [1,1,false]
$a ?? $b; [2,2,false]
$a ?: $b; [2,2,false]
$a?->b; [2,2,false]
$a ?? throw $e; [2,2,false]
do { f(); } while ($a); [2,2,false]
while ($a) if ($b) f(); else g(); [3,3,false]
try { f(); } catch (A) {} catch (B) {} [3,3,false]
switch ($a) { case "a": case "b": f(); } [5,5,false]
[[256,256,false],[10,10,true]]
