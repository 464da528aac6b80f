--TEST--
Option is nullable, and the Err of a Result is thrown
--FILE--
<?php
require __DIR__ . '/outcome.inc';
show(fn () => [same_or_null(), same_or_null(null), same_or_null("4")]);
show(fn () => same_or_null("four"));
show(fn () => same_or_null(1, 2));
show(fn () => same_int());
show(fn () => parse_number("12"));
show(fn () => parse_number("twelve"));
show(fn () => half_of_even(4));
show(fn () => half_of_even(5));
show(fn () => bin2hex(same_bytes("\0\xff")));
show(fn () => same_text("\xff"));
?>
--EXPECT--
[null,null,4]
TypeError: same_or_null(): Argument #1 ($value) must be of type ?int, string given
ArgumentCountError: same_or_null() expects at most 1 argument, 2 given
ArgumentCountError: same_int() expects exactly 1 argument, 0 given
12
Exception: invalid digit found in string
2
RangeException: 5 is odd
"00ff"
ValueError: same_text(): Argument #1 ($value) must be valid UTF-8
