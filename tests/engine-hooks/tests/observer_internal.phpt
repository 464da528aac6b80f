--TEST--
Built-in functions are observed
--SKIPIF--
<?php PHP_VERSION_ID >= 80200 or die('skip since PHP 8.2'); ?>
--FILE--
<?php
spy(function ($stage, $arguments, $object, $result) { echo json_encode([$stage, $arguments, $result]), "\n"; });
$count = random_int(2, 2);
$repeated = str_repeat('ab', $count);
?>
--EXPECT--
["begin",["ab",2],null]
["end",["ab",2],"abab"]
