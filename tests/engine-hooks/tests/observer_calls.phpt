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
--EXPECTF--
begin seen_plain
end seen_plain Returned
begin A::seen
begin seen_throws
end seen_throws Threw
end A::seen Returned
begin seen_generator
end seen_generator Yielded
begin seen_generator
end seen_generator Yielded
begin seen_generator
end seen_generator Returned
init 1
switch 0 1
begin seen_suspends
switch 1 0
switch 0 1
end seen_suspends Returned
switch 1 0
destroy 1
init 2
switch 0 2
begin seen_suspends
switch 2 0
switch 0 2
end seen_suspends Stopped
switch 2 0
destroy 2
error 2 Undefined variable $undefined observer_calls.php:19
error 2 Trying to access array offset on %Snull observer_calls.php:19
begin seen_exits
end seen_exits Stopped
