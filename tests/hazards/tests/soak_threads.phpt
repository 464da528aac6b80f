--TEST--
Real threads run the mix of requests at once, across a shutdown and restart of PHP in one process
--SKIPIF--
<?php require __DIR__ . '/../../support/threads.inc'; Threads::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/threads.inc';
require __DIR__ . '/requests.inc';

[$starts, $threads, $rounds] = getenv('HOWDAH_SOAK') ? [4, 8, 300] : [2, 4, 10];
$scripts = array_map(fn ($request) => PROLOGUE . $request[0], REQUESTS);
$check = 'echo hz_live_guards(), " guards, lock ", hz_lock_is_free() ? "free" : "held", ", sum ", (new HzList(4))->sum();';
$outputs = Threads::run(getenv('HOWDAH_EXTENSION'), $scripts, $check, $starts, $threads, $rounds);

foreach (REQUESTS as $kind => $request) {
    foreach ($outputs[$kind] as $output => $count) is_expected($kind, $output) or print("$kind, $count times: $output\n");
    array_sum($outputs[$kind]) === $starts * $threads * $rounds or print("$kind: some requests are missing\n");
}
foreach ($outputs['check'] as $output => $count) echo $output, $count === $starts ? ", after every start\n" : "\n";
?>
--EXPECT--
0 guards, lock free, sum 10, after every start
