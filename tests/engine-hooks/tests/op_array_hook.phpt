--TEST--
Ops read the same before and after pass two, and no PHP code runs in the hook
--FILE--
<?php
$source = <<<'PHP'
    <?php
    function f(array $items, $limit = PHP_INT_MAX + A) {
        static $calls = 0;
        foreach ($items as $key => &$item) {
            for ($i = 0; $i < 3; $i++) {
                if ($i) continue 2;
                if ($key ?? $item?->x ?: 1.5) break 2;
                while ($i && $key || !$item) { if ($limit) continue; break; }
            }
        }
        again:
        switch ($key) { case 1: case 2: case 3: case 4: case 5: echo 'a'; break; default: goto again; }
        try { yield match ($key) { 'a' => [1, 'k' => [null]], 'b' => true, default => "x$key" }; }
        catch (A | B $e) { return; }
        finally { echo fn () => $key; }
    }
    PHP;
ini_set('hooks.record', 'op_array');
$after = listings($source);
ini_set('hooks.record', '');
[$closure, $function, $main] = preg_split('/\n(?!\d)/', trim(events()));
var_dump([$main, $function, $closure] === $after, substr_count($function, 'Jump(') > 20);
echo implode("\n", array_diff(explode("\n", $function), explode("\n", $after[1])));

$before = op_arrays_alive();
$kept = eval('return function () {};');
var_dump(op_arrays_alive() - $before);
unset($kept);
var_dump(op_arrays_alive() - $before);

class Doomed { function __destruct() { echo "destructed\n"; } }
doom(new Doomed, new Doomed);
eval('echo "evaluated\n";');
echo "end\n";
?>
--EXPECT--
bool(true)
bool(true)
int(1)
int(0)
evaluated
end
destructed
destructed
