--TEST--
Numbers, text, bytes and paths convert exactly or throw
--FILE--
<?php
require __DIR__ . '/check.inc';

same([v_i8(-128), v_i8("127"), v_u16(65535), v_u64(PHP_INT_MAX), v_non_zero(1), v_f32(0.5)], [-128, 127, 65535, PHP_INT_MAX, 1, 0.5]);
fails(fn() => v_i8(128), 'ValueError: Argument #1 ($value) must be between -128 and 127');
fails(fn() => v_u64(-1), 'ValueError: Argument #1 ($value) must be greater than or equal to 0');
fails(fn() => v_non_zero(0), 'ValueError: Argument #1 ($value) must be greater than 0');
fails(fn() => v_f32(1e300), 'ValueError: Argument #1 ($value) must fit in a 32-bit float');
fails(v_too_large(...), 'ValueError: Value at [1][1] must fit in a PHP int, 18446744073709551615 given');

same([v_char('é'), v_string("a\0é"), v_cow('x'), v_c_string("\xff")], ['é', "a\0é", 'x', "\xff"]);
fails(fn() => v_char('ab'), 'ValueError: Argument #1 ($value) must be a single character');
fails(fn() => v_string("\xff"), 'ValueError: Argument #1 ($value) must be valid UTF-8');
fails(fn() => v_cow("\xc3"), 'ValueError: Argument #1 ($value) must be valid UTF-8');

$binary = implode(array_map('chr', range(0, 255)));
foreach (['v_bytes', 'v_byte_vec', 'v_byte_slice'] as $function) {
    same([$function($binary), $function(''), $function(12), types($function)], [$binary, '', '12', 'string -> string']);
}
same([v_digest("\0\1\2\xff"), v_byte_list([1, 255]), types('v_byte_list')], ["\0\1\2\xff", [1, 255], 'array -> array']);
fails(fn() => v_digest('abc'), 'ValueError: Argument #1 ($value) must be 4 bytes long, 3 given');

same(v_path("/tmp/a b/\xff"), "/tmp/a b/\xff");
fails(fn() => v_path("a\0b"), 'ValueError: Argument #1 ($value) must not contain any null bytes');
fails(fn() => realpath("a\0b"), 'ValueError: Argument #1 ($path) must not contain any null bytes');

same([v_or_false(false), v_or_false("3"), types('v_or_false')], [false, 3, 'int|false -> int|false']);
fails(fn() => v_or_false([]), 'TypeError: Argument #1 ($value) must be of type int|false, array given');
same([types('v_never'), types('v_always_throws')], [' -> never', ' -> never']);
fails(v_always_throws(...), 'Exception: thrown');
echo "done\n";
?>
--EXPECT--
done
