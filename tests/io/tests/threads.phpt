--TEST--
Threads share the runtime, which starts again after PHP is restarted in one process
--SKIPIF--
<?php require __DIR__ . '/../../support/threads.inc'; Threads::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/threads.inc';
$scripts = [
    'async' => 'echo io_greet("thread");',
    'task' => 'io_gated(0); echo io_ask(3, fn ($number) => $number)->await();',
    'streams' => 'echo file_get_contents("php://filter/read=io.swap.2/resource=layer://data:,abcd");',
];
$check = 'for ($waited = 0; io_guards() && $waited < 3000; $waited++) usleep(10000); echo io_guards(), " guards";';
echo json_encode(Threads::run(getenv('HOWDAH_EXTENSION'), $scripts, $check, 2, 4, 5)), "\n";
?>
--EXPECT--
{"check":{"0 guards":2},"async":{"Hello, thread":40},"task":{"6":40},"streams":{"badc":40}}
