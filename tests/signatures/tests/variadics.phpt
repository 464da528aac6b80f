--TEST--
Variadic parameters
--FILE--
<?php
require __DIR__ . '/show.inc';
array_map('declaration', ['sig_sum', 'sig_join', 'sig_number']);
show(fn () => sig_sum(1));
show(fn () => sig_sum(1, 2, '3', 4.0, true, '6', null));
show(fn () => sig_sum(...range(1, 10_000)));
show(fn () => sig_sum());
show(fn () => sig_sum(1, 2, 'x'));
show(fn () => sig_sum(1, other: 2));
// Spread, since the JIT of PHP 8.1 crashes on an unknown name in a call to a built-in.
show(fn () => array_merge([], ...['other' => []]));
show(fn () => sig_join());
show(fn () => sig_join('-', 'a', 2, x: 3, y: 'z'));
show(fn () => sig_join(x: 'only'));
show(fn () => sig_join('-', 'a', x: []));
show(fn () => sig_join('-', "\xff"));
show(function () { $named = ['x' => 1]; sig_join(...)->__invoke(...$named); return $named; });
show(function () { sig_number($a, $b, last: $c); return [$a, $b, $c]; });
?>
--EXPECT--
sig_sum(int $first, int ...$rest): int
sig_join(string $glue = ",", string ...$parts): array
sig_number(&...$targets): void
1
Deprecated: sig_sum(): Passing null to parameter #7 of type int is deprecated
17
50005000
ArgumentCountError: sig_sum() expects at least 1 argument, 0 given
TypeError: sig_sum(): Argument #3 must be of type int, string given
ArgumentCountError: sig_sum() does not accept unknown named parameters
ArgumentCountError: array_merge() does not accept unknown named parameters
[""]
{"0":"a-2","x":"3","y":"z"}
{"0":"","x":"only"}
TypeError: sig_join(): Argument #3 must be of type string, array given
ValueError: sig_join(): Argument #2 must be valid UTF-8
{"x":1}
[0,1,2]
