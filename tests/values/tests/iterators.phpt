--TEST--
An iterator fills an array, whatever its size hint says
--INI--
memory_limit=16M
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([0, 1, 7, 8, 9, 100, 5000] as $count) {
    foreach ([0, 1, 8, 64, 1 << 31, PHP_INT_MAX, -1] as $hint) {
        same(v_hinted($count, $hint), $count ? range(0, $count - 1) : []);
    }
}
same(v_fail_at(2, 2), ['item 0', 'item 1']);
fails(fn() => v_fail_at(100, 0), 'Exception: bad item');
fails(fn() => v_fail_at(100, 99), 'Exception: bad item');
echo "done\n";
?>
--EXPECT--
done
