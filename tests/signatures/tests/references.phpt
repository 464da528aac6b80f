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

thread '<unnamed>' (3498) panicked at tests/signatures/src/references.rs:30:20:
while editing
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: signatures::references::sig_edit_and_panic::{{closure}}
             at /work/wt/signatures/tests/signatures/src/references.rs:30:20
   3: edit<(), signatures::references::sig_edit_and_panic::{closure_env#0}>
             at /work/wt/signatures/runtime/src/call/reference.rs:176:23
   4: signatures::references::sig_edit_and_panic
             at /work/wt/signatures/tests/signatures/src/references.rs:30:11
   5: __howdah_body
             at /work/wt/signatures/tests/signatures/src/references.rs:29:4
   6: call_once<fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>, (howdah::call::incoming::Call)>
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   7: {closure#0}<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>
             at /work/wt/signatures/runtime/src/call/incoming.rs:103:29
   8: {closure#0}<(), howdah::call::incoming::run::{closure_env#0}<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>>
             at /work/wt/signatures/runtime/src/error/boundary.rs:22:48
   9: <core::panic::unwind_safe::AssertUnwindSafe<F> as core::ops::function::FnOnce<()>>::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panic/unwind_safe.rs:274:9
  10: do_call<core::panic::unwind_safe::AssertUnwindSafe<howdah::error::boundary::enter::{closure_env#0}<(), howdah::call::incoming::run::{closure_env#0}<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>>>, core::result::Result<(), howdah::error::Error>>
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:581:40
  11: __rust_try
  12: catch_unwind<core::result::Result<(), howdah::error::Error>, core::panic::unwind_safe::AssertUnwindSafe<howdah::error::boundary::enter::{closure_env#0}<(), howdah::call::incoming::run::{closure_env#0}<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>>>>
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:544:19
  13: catch_unwind<core::panic::unwind_safe::AssertUnwindSafe<howdah::error::boundary::enter::{closure_env#0}<(), howdah::call::incoming::run::{closure_env#0}<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>>>, core::result::Result<(), howdah::error::Error>>
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panic.rs:359:14
  14: enter<(), howdah::call::incoming::run::{closure_env#0}<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>>
             at /work/wt/signatures/runtime/src/error/boundary.rs:22:15
  15: run<1, true, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>
             at /work/wt/signatures/runtime/src/call/incoming.rs:99:9
  16: invoke<1, fn(howdah::call::incoming::Call) -> core::result::Result<howdah::value::zval::Value, howdah::error::Error>>
             at /work/wt/signatures/runtime/src/call/incoming.rs:62:9
  17: zif_sig_edit_and_panic
             at /work/wt/signatures/tests/signatures/src/references.rs:28:1
  18: execute_ex
  19: zend_execute
  20: zend_execute_scripts
  21: php_execute_script
  22: <unknown>
  23: <unknown>
  24: __libc_start_call_main
             at ./csu/../sysdeps/nptl/libc_start_call_main.h:58:16
  25: __libc_start_main_impl
             at ./csu/../csu/libc-start.c:360:3
  26: _start
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
[1]
2
TypeError: sig_read_after(): Argument #1 ($count) must be of type int, string given
Warning: sig_increment(): Argument #1 ($count) must be passed by reference, value given
null
a push copies nothing
true
