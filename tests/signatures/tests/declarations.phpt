--TEST--
Names, namespaces, and omitted or tentative types
--FILE--
<?php
require __DIR__ . '/show.inc';
array_map('declaration', ['Sig\Nested\keywords', 'sig_untyped', 'SigLegacy::name', 'SigLegacy::label']);
show(fn () => Sig\Nested\keywords(match: 2, type: 'a'));
show(fn () => Sig\Nested\keywords(match: 2));
show(fn () => Sig\Nested\keywords('a', kind: 2));
show(fn () => sig_untyped('7'));
show(fn () => sig_untyped([]));
show(fn () => sig_untyped(null));
eval('class Quiet extends SigLegacy { #[ReturnTypeWillChange] function name() {} function label() { return 1; } }');
eval('class Loud extends SigLegacy { function name() {} }');
show(fn () => [(new Quiet)->label(), (new Loud)->label()]);
show(fn () => sig_optional_callback("no\xffsuch"));
show(fn () => array_map("no\xffsuch", []));
?>
--EXPECT--
Sig\Nested\keywords(string $type, ?int $match = null): string
sig_untyped($index)
SigLegacy::name(): tentative string
SigLegacy::label()
"a Some(2)"
ArgumentCountError: Sig\Nested\keywords(): Argument #1 ($type) not passed
Error: Unknown named parameter $kind
7
TypeError: sig_untyped(): Argument #1 ($index) must be of type int, array given
Deprecated: sig_untyped(): Passing null to parameter #1 ($index) of type int is deprecated
0
Deprecated: Return type of Loud::name() should either be compatible with SigLegacy::name(): string, or the #[\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice
[1,"label"]
TypeError: sig_optional_callback(): Argument #1 ($callback) must be a valid callback or null, function "no\377such" not found or invalid function name
TypeError: array_map(): Argument #1 ($callback) must be a valid callback or null, function "no\377such" not found or invalid function name
