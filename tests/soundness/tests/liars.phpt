--TEST--
Dishonest impls of safe traits cause errors at worst
--CAPTURE_STDIO--
STDOUT
--FILE--
<?php
require __DIR__ . '/requests.inc';
foreach ([[100, 0], [100, 8], [3, 100], [3, 1 << 31], [3, PHP_INT_MAX]] as [$count, $claim]) {
    show(fn () => sn_miscounted($count, $claim) === range(0, $count - 1));
}
show(fn () => sn_panic_at(50));
show(fn () => sn_false_int());
$object = new SnFalseProp;
show(fn () => $object->corrupt());
show(fn () => $object->number);
show(fn () => sn_false_class(new ArrayObject));
show(fn () => sn_throw_unthrowable());
show(fn () => sn_throw_unthrowable(new stdClass));
show(fn () => sn_shifty());
show(fn () => sn_explosive_payload());
show(fn () => sn_endless_error(false));
show(fn () => sn_endless_error(true));
show(fn () => sn_short_borrow(fn () => new SnKeeper(1), fn () => array_map(fn () => new SnKeeper(2), range(1, 9))));
show(fn () => [sn_miscounted_list(3, PHP_INT_MAX), sn_miscounted_list(100, 0)]);
show(fn () => sn_unmakeable_error(true));
show(fn () => sn_unmakeable_error(false));
$object = new SnUnassignable;
show(fn () => $object->assign());
show(fn () => $object->isReadable());
$object = (object) ['count' => 0];
$replace_table = function () use ($object, &$shared) { $shared = (array) $object; $object->count++; };
show(fn () => [sn_meddling_name($object, $replace_table), sn_meddling_name($object, $replace_table)]);
show(fn () => sn_ledger());
?>
--EXPECTF--
true
true
true
true
true
Error: Rust panicked: midway
TypeError: %SReturn value must be of type int, string %s
TypeError: Cannot assign string to property SnFalseProp::$number of type int
0
TypeError: %SReturn value must be of type SnFalseProp, ArrayObject %s
Error: Cannot throw %s
Error: Can%s
["xx","xx"]
Error: Rust panicked: (no message)
Exception: endless
Error: Rust panicked: no message
null
[3,100]
Error: Rust panicked: no value
Error: Class "Missing" not found
Error: Rust panicked: no value
true
[1,2]
[0,0]
