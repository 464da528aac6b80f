--TEST--
Debug shows values, and is bounded on cycles, depth and repetition
--FILE--
<?php
require __DIR__ . '/check.inc';

same(v_debug([null, true, 1, 2.0, "é\"'\xff\n", ['k' => [], 3 => 1]]), '[null, true, 1, 2.0, "é\"\'\xff\n", {"k": [], 3: 1}]');
same(v_debug($object = new stdClass), 'stdClass#' . spl_object_id($object));
$cycle = [1];
$cycle[] = &$cycle;
same(substr_count(v_debug($cycle), '*RECURSION*'), 1);
same(v_debug(nested(1000, 1)), str_repeat('[', 16) . '[..]' . str_repeat(']', 16));
for ($shared = 1, $i = 0; $i < 30; $i++) $shared = array_fill(0, 10, $shared);
same(strlen(v_debug($shared)) < 100_000, true);
echo "done\n";
?>
--EXPECT--
done
