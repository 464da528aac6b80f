--TEST--
hello_world() is a function like any built-in
--FILE--
<?php
var_dump(hello_world(), phpversion('hello'), get_extension_funcs('hello'));
echo (new ReflectionFunction('hello_world'))->getReturnType(), "\n";
try {
    hello_world(1);
} catch (ArgumentCountError $e) {
    echo $e->getMessage(), "\n";
}
?>
--EXPECTF--
string(13) "Hello, world!"
string(%d) "%d.%d.%d"
array(1) {
  [0]=>
  string(11) "hello_world"
}
string
hello_world() expects exactly 0 arguments, 1 given
