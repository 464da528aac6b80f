--TEST--
Each thread has caches of its own
--SKIPIF--
<?php require __DIR__ . '/../../support/threads.inc'; Threads::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/threads.inc';
require __DIR__ . '/requests.inc';

$scripts = ['one' => request_script(1), 'two' => request_script(2), 'three' => request_script(3)];
$outputs = Threads::run(getenv('HOWDAH_EXTENSION'), $scripts, 'echo live_closures(), " live";', 2, 4, 10);
ksort($outputs);
echo json_encode($outputs);
?>
--EXPECT--
{"check":{"0 live":2},"one":{"1":80},"three":{"3":80},"two":{"2":80}}
