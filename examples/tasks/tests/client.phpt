--TEST--
The client reuses connections, overlaps requests and drops a connection that is in doubt
--FILE--
<?php
require __DIR__ . '/server.inc';
$server = new Server;
$client = new Tasks\Client($server->address);
echo $client->request('a'), ', ', (new Tasks\Client($server->address))->request('b'), "\n";

$held = $client->start('hold');
$server->awaitHold();
echo $client->request('release'), ', ', $held->await(), "\n";

$tasks = array_map(fn ($number) => $client->start("n$number"), range(0, 99));
$answers = array_map(fn ($task) => explode(' ', $task->await()), $tasks);
var_dump(array_column($answers, 1) === array_map(fn ($number) => "N$number", range(0, 99)), max(array_column($answers, 0)) <= 8);

$idle = $client->idleConnections();
$held = $client->start('hold');
$server->awaitHold();
$held->cancel();
echo explode(' ', $client->request('release'))[1], ' ', $idle - $client->idleConnections(), "\n";

// Each finds the connection of the one before closing under it.
echo implode(' ', array_map(fn () => explode(' ', $client->request('last'))[1], range(1, 3))), "\n";

foreach (['hang up', 'flood', "two\nlines"] as $line) {
    try {
        $client->request($line);
    } catch (Throwable $error) {
        echo $error->getMessage(), "\n";
    }
}

// A port that is bound and does not listen.
$bound = stream_socket_server('tcp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
try {
    (new Tasks\Client(stream_socket_get_name($bound, false)))->start('a')->await();
} catch (Exception $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECTF--
1 A, 1 B
2 RELEASE, 1 HOLD
bool(true)
bool(true)
RELEASE 1
LAST LAST LAST
127.0.0.1:%d closed the connection
127.0.0.1:%d sent a line of over 1 MB
Tasks\Client::request(): Argument #1 ($line) must not contain a line break
Cannot connect to 127.0.0.1:%d: Connection refused%s
