--TEST--
Rust can look at an exception
--FILE--
<?php
require __DIR__ . '/show.inc';
$thrown = new UnexpectedValueException('theirs', 3, new Error('why'));
$facts = sig_inspect(fn () => throw $thrown);
show(fn () => array_pop($facts) === $thrown ? $facts : 'another object');
show(fn () => array_slice(sig_inspect(fn () => intdiv(1, 0)), 0, -1));
$facts = sig_inspect();
show(fn () => array_slice($facts, 0, -1));
show(fn () => throw $facts['object']);
show(fn () => bin2hex(sig_inspect(fn () => throw new Exception("\xff\0"))['message']));
?>
--EXPECT--
{"class":"UnexpectedValueException","runtime":true,"throwable":true,"message":"theirs","code":3,"previous":"why"}
{"class":"DivisionByZeroError","runtime":false,"throwable":true,"message":"Division by zero","code":0,"previous":null}
{"class":"Sig\\MissingKey","runtime":true,"throwable":true,"message":"own","code":9,"previous":"cause"}
Sig\MissingKey(9): own <- Exception: cause
"ff00"
