--TEST--
Settings and state are per thread, and everything starts anew after a restart
--SKIPIF--
<?php require __DIR__ . '/../../support/threads.inc'; Threads::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/threads.inc';
require __DIR__ . '/../../support/journal.inc';

$script = <<<'PHP'
    $before = setting('workers');
    ini_set('lifecycle.workers', $mine = (string) random_int(1, 64));
    usleep(500);
    [$request, $thread] = counts();
    echo "$before $request $thread ", setting('workers') === $mine ? 'own' : 'mixed';
    PHP;
$events = journal(function () use ($script) {
    $outputs = Threads::run(getenv('HOWDAH_EXTENSION'), ['script' => $script], 'echo json_encode(counts()), LIFECYCLE_SAPI;', starts: 2, threads: 4, rounds: 3);
    ksort($outputs['script']);
    echo json_encode($outputs), "\n";
});
$counts = array_count_values(explode(', ', trim($events)));
ksort($counts);
echo json_encode($counts), "\n";
?>
--EXPECT--
{"check":{"[1,1,13]embed":2},"script":{"4 1 1 own":8,"4 1 2 own":8,"4 1 3 own":8}}
{"drop process":2,"drop request":26,"drop thread":10,"make process":2,"make request":26,"make thread":10,"post_deactivate":26,"request_shutdown":26,"request_startup":26,"shutdown":2,"startup":2}
