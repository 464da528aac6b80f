--TEST--
By-reference parameters
--FILE--
<?php
require __DIR__ . '/show.inc';
array_map('declaration', ['sig_increment', 'sig_maybe_increment', 'sig_out']);
foreach ([1, '5', 2.0, null, 'x', []] as $start) {
    show(function () use ($start) { sig_increment($start); return $start; });
}
show(eval('declare(strict_types=1); return function () { $n = "5"; sig_increment($n); };'));
show(function () { $n = 1; return [sig_maybe_increment(), sig_maybe_increment($unset), sig_maybe_increment($n), $n]; });
show(function () { sig_out(second: $list); sig_out($number); return [$number, $list]; });
show(function () { $list = $copy = ['old']; sig_out($number, $list); return [$list, $copy]; });
show(function () { $list = []; $copy = $list; sig_push($list, 1); sig_insert($list, '7', 2); return [$list, $copy, []]; });
show(function () { $list = [1]; sig_push($list, $list); return $list; });
show(function () { $list = [PHP_INT_MAX => 1]; try { sig_push($list, 2); } finally { echo count($list), ' '; } });
show(function () { $list = [1]; try { sig_edit_and_panic($list); } catch (Error) { return $list; } });
show(function () { $n = 1; return sig_read_after($n, function () use (&$n) { $n = 2; }); });
show(function () { $n = 1; return sig_read_after($n, function () use (&$n) { $n = 'x'; }); });
show(fn () => call_user_func('sig_increment', 1));

echo "a push copies nothing\n";
$list = range(1, 100_000);
$peak = memory_get_peak_usage();
sig_push($list, 0);
show(fn () => memory_get_peak_usage() - $peak < 100_000);
?>
--EXPECT--
sig_increment(int &$count): void
sig_maybe_increment(?int &$count = null): bool
sig_out(&$first = null, &$second = null): void
2
6
3
Deprecated: sig_increment(): Passing null to parameter #1 ($count) of type int is deprecated
1
TypeError: sig_increment(): Argument #1 ($count) must be of type int, string given
TypeError: sig_increment(): Argument #1 ($count) must be of type int, array given
TypeError: sig_increment(): Argument #1 ($count) must be of type int, string given
[false,false,true,2]
[1,[2]]
[[2],["old"]]
[{"0":1,"7":2},[],[]]
[1,[1]]
1 Error: Cannot add element to the array as the next element is already occupied
[1]
2
TypeError: sig_read_after(): Argument #1 ($count) must be of type int, string given
Warning: sig_increment(): Argument #1 ($count) must be passed by reference, value given
null
a push copies nothing
true
