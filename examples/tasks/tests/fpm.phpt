--TEST--
Under FPM the pool survives across requests, and unfinished tasks do not
--SKIPIF--
<?php require __DIR__ . '/../../../tests/support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/fpm.inc';
require __DIR__ . '/server.inc';
$server = new Server;
$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
$run = fn ($code) => $fpm->get($fpm->script("\$client = new Tasks\\Client('$server->address'); $code"));
foreach (['a', 'b', 'c'] as $line) {
    echo $run("echo \$client->idleConnections(), ': ', \$client->start('$line')->await();"), "\n";
}
// Eight abandoned requests would take every turn, if they were not cancelled.
for ($count = 0; $count < 8; $count++) {
    $run('$client->start("hold");');
}
echo $run('echo $client->start("d")->await(30);'), "\n";
?>
--EXPECTF--
0: 1 A
1: 1 B
1: 1 C
%d D
