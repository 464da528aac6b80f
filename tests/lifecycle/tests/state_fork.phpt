--TEST--
A forked child has process state of its own
--SKIPIF--
<?php function_exists('pcntl_fork') or die('skip needs pcntl'); ?>
--FILE--
<?php
echo json_encode([counts(), counts()]), "\n";
if (pcntl_fork() === 0) exit(json_encode(counts()) . "\n");
pcntl_wait($status);
echo json_encode(counts()), "\n";
?>
--EXPECT--
[[1,1,1],[2,2,2]]
[3,3,1]
[3,3,3]
