--TEST--
Results with a String, a box or anyhow as the error
--FILE--
<?php
require __DIR__ . '/show.inc';
array_map('declaration', ['sig_string_error', 'sig_str_error', 'sig_boxed_error', 'sig_anyhow_error']);
show(fn () => sig_string_error());
show(fn () => sig_str_error());
show(fn () => sig_boxed_error('1'));
show(fn () => sig_boxed_error('x'));
show(fn () => sig_anyhow_error('x', fn () => null));
show(fn () => sig_anyhow_error('1', fn () => throw new DomainException('mine')));
try { sig_endless_sources(); } catch (Exception $e) {
    for ($length = 0; $e; $e = $e->getPrevious()) $length++;
    show(fn () => $length);
}
?>
--EXPECT--
sig_string_error(): int
sig_str_error(): array
sig_boxed_error(string $text): int
sig_anyhow_error(string $text, callable $callback): int
Exception: a String
Exception: a str
1
Exception: invalid digit found in string
Exception: reading the port <- Exception: invalid digit found in string
DomainException: mine
257
