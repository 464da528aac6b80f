--TEST--
Anything but a string is deprecated, and an integer is a byte or its digits
--FILE--
<?php
set_error_handler(function (int $level, string $message): void {
    echo $level === E_DEPRECATED ? $message : 'not a deprecation', ': ';
});
foreach ([53, 5, 256, -129, true, null, 5.0, [], new stdClass] as $value) {
    var_dump(ctype_digit($value));
}
var_dump(ctype_graph(-129));
echo new ReflectionFunction('ctype_digit');
?>
--EXPECTF--
ctype_digit(): Argument of type int will be interpreted as string in the future: bool(true)
ctype_digit(): Argument of type int will be interpreted as string in the future: bool(false)
ctype_digit(): Argument of type int will be interpreted as string in the future: bool(true)
ctype_digit(): Argument of type int will be interpreted as string in the future: bool(false)
ctype_digit(): Argument of type bool will be interpreted as string in the future: bool(false)
ctype_digit(): Argument of type null will be interpreted as string in the future: bool(false)
ctype_digit(): Argument of type float will be interpreted as string in the future: bool(false)
ctype_digit(): Argument of type array will be interpreted as string in the future: bool(false)
ctype_digit(): Argument of type stdClass will be interpreted as string in the future: bool(false)
ctype_graph(): Argument of type int will be interpreted as string in the future: bool(true)
%AFunction [ <internal:ctype> function ctype_digit ] {

  - Parameters [1] {
    Parameter #0 [ <required> mixed $text ]
  }
  - Return [ bool ]
}
