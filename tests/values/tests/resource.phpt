--TEST--
A resource has no declared type, and is checked as a built-in checks it
--FILE--
<?php
require __DIR__ . '/check.inc';

$file = fopen('php://memory', 'r');
$id = get_resource_id($file);
same([v_resource($file) === $file, types('v_resource'), v_describe($file)], [true, ' -> ', "$id Some(\"stream\") true"]);
fclose($file);
same([v_describe($file), v_debug($file)], ["$id None false", "resource(closed)#$id"]);
fails(fn() => v_resource(1), 'TypeError: Argument #1 ($value) must be of type resource, int given');
fails(fn() => get_resource_id(1), 'TypeError: Argument #1 ($resource) must be of type resource, int given');
echo "done\n";
?>
--EXPECT--
done
