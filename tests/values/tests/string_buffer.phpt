--TEST--
Text is formatted straight into a PHP string
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([0, 1, 13, 14, 2000] as $count) {
    $want = $count ? implode(',', range(0, $count - 1)) . ',' : '';
    foreach ([0, 1, 2, 100, 1 << 20] as $capacity) {
        $got = v_count_up($count, $capacity);
        same([$got, [$want => true][$got], $got . 'x'], [$want, true, $want . 'x']);
    }
}
echo "done\n";
?>
--EXPECT--
done
