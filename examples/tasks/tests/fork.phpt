--TEST--
A forked child has a pool of its own, and leaves its parent's working
--SKIPIF--
<?php function_exists('pcntl_fork') or die('skip no pcntl'); ?>
--FILE--
<?php
require __DIR__ . '/server.inc';
$server = new Server;
$client = new Tasks\Client($server->address);
echo $client->request('parent'), "\n";
if (!pcntl_fork()) {
    exit($client->start('child')->await() . "\n");
}
pcntl_wait($status);
echo $client->request('parent'), " $status\n";
?>
--EXPECT--
1 PARENT
2 CHILD
1 PARENT 0
