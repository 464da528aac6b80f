--TEST--
Defaults are the same in Reflection, at the end of a call and in a gap
--FILE--
<?php
require __DIR__ . '/show.inc';
array_map('declaration', ['sig_nullable', 'sig_required', 'sig_defaults', 'Sig\Rounder::round']);
show(fn () => sig_nullable());
show(fn () => sig_nullable(1, null));
show(fn () => sig_nullable(text: null));
show(fn () => sig_nullable(null));
show(eval('declare(strict_types=1); return fn () => sig_nullable(null);'));
show(fn () => sig_required());
show(fn () => sig_required(null));

$parameters = (new ReflectionFunction('sig_defaults'))->getParameters();
$expected = [512, "$\"\n", PHP_INT_MIN, [1, -5000000000], ['a', 'b'], "\xff\0", 16.0];
show(fn () => sig_defaults() === $expected);
show(fn () => sig_defaults(ratio: 16) === $expected);
show(fn () => array_map(fn ($parameter) => $parameter->getDefaultValue(), $parameters) == $expected);
show(fn () => $parameters[0]->getDefaultValueConstantName());
show(fn () => Sig\Rounder::round(places: 2));
show(fn () => (new ReflectionParameter(['Sig\Rounder', 'round'], 0))->getDefaultValueConstantName());
declaration('sig_sort');
show(fn () => [sig_sort(), sig_sort(limit: 1), sig_sort(Sig\Order::Ascending)]);
?>
--EXPECT--
sig_nullable(int $count = 3, ?string $text = "x"): string
sig_required(?int $limit): ?int
sig_defaults(int $depth = SIG_DEPTH, string $separator = "\$\"\n", int $least = PHP_INT_MIN, array $numbers = [1, -5000000000], array $words = ["a", "b"], string $bytes = "\xff\x00", float $ratio = 16): array
Sig\Rounder::round(int $mode = Sig\Rounder::HALF_UP, int $places = 0): array
"3 Some(\"x\")"
"1 None"
"3 None"
Deprecated: sig_nullable(): Passing null to parameter #1 ($count) of type int is deprecated
"0 Some(\"x\")"
TypeError: sig_nullable(): Argument #1 ($count) must be of type int, null given
ArgumentCountError: sig_required() expects exactly 1 argument, 0 given
null
true
true
true
"SIG_DEPTH"
[1,2]
"Sig\\Rounder::HALF_UP"
sig_sort(Sig\Order $order = \Sig\Order::Descending, array $numbers = [2, 1], ?int $limit = null): string
["Descending [2, 1] None","Descending [2, 1] Some(1)","Ascending [2, 1] None"]
