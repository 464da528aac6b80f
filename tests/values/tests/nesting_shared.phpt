--TEST--
Shared arrays that stand for exponentially many elements are refused
--SKIPIF--
<?php if (getenv('USE_ZEND_ALLOC') === '0') die('skip too slow under valgrind'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';

$repeats = 'ValueError: Argument #1 ($value) must not repeat the same arrays so many times';
for ($shared = [], $i = 0; $i < 100; $i++) $shared = [$shared, $shared];
fails(fn() => v_tree($shared), $repeats);
fails(fn() => s_nest($shared), $repeats);

// Each level is read twice, once for each variant.
for ($retried = ['below' => [], 'right' => 1], $i = 0; $i < 100; $i++) $retried = ['below' => [$retried], 'right' => 1];
fails(fn() => v_ambiguous($retried), $repeats);

$cycle = [];
$cycle = [&$cycle, &$cycle];
fails(fn() => v_tree($cycle), 'ValueError: Argument #1 ($value) must not be recursive or more than 512 levels deep');

$matrix = array_fill(0, 100, array_fill(0, 100, 1));
same(v_matrix($matrix), $matrix);
echo "done\n";
?>
--EXPECT--
done
