--TEST--
Nothing that was kept from one request works in the next
--FILE--
<?php
require __DIR__ . '/requests.inc';
echo implode("\n", requests(__DIR__ . '/later_request.inc', 2)), "\n";
?>
--EXPECT--
Error: A held value was used after the end of its request
Error: A held value was used after the end of its request
Error: An exception was used outside the request or thread that threw it
Error: Cannot use a Prop that belongs to no object and has no value
["stale"]
