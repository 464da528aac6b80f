--TEST--
Calls end by returning, yielding, throwing and being stopped
--INI--
hooks.record="call fiber error"
--FILE--
<?php
function seen_plain() { return unseen(); }
function unseen() { return 1; }
function seen_throws() { throw new Exception; }
function seen_generator() { yield 1; yield 2; }
function seen_suspends() { Fiber::suspend(); }
class A { static function seen() { try { seen_throws(); } catch (Exception) {} } }
function seen_exits() { exit; }

seen_plain();
A::seen();
foreach (seen_generator() as $_);
$fiber = new Fiber('seen_suspends');
$fiber->start();
$fiber->resume();
$fiber = new Fiber('seen_suspends');
$fiber->start();
unset($fiber);
@$undefined[1];
register_shutdown_function(fn () => print events());
seen_exits();
?>
--EXPECT--
TBD
