--TEST--
One FPM worker serves a mix of work, panics and fatal errors: the same process, with flat memory
--SKIPIF--
<?php
getenv('USE_ZEND_ALLOC') === '0' and die('skip needs the Zend allocator');
require __DIR__ . '/../../support/fpm.inc';
Fpm::skipIfAbsent();
?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';
require __DIR__ . '/requests.inc';

$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION'), 'report_memleaks=1']);
$scripts = array_map(fn ($request) => $fpm->script(PROLOGUE . $request[0]), REQUESTS);
$status = $fpm->script(<<<'PHP'
    preg_match('/VmRSS:\s+(\d+)/', file_get_contents('/proc/self/status'), $rss);
    echo json_encode([getmypid(), hz_live_guards(), hz_lock_is_free(), (int) $rss[1]]);
    PHP);
mt_srand(6);
$serve = function (int $count) use ($fpm, $scripts, $status): array {
    for ($i = 0; $i < $count; $i++) {
        $kind = array_rand($scripts);
        is_expected($kind, $output = $fpm->get($scripts[$kind])) or exit("request $i, $kind: $output");
    }
    return json_decode($fpm->get($status));
};

[$pid, , , $warm] = $serve(300);
[$lastPid, $guards, $lockIsFree, $rss] = $serve(getenv('HOWDAH_SOAK') ? 100_000 : 1_000);
var_dump($lastPid === $pid, $guards, $lockIsFree);
echo abs($rss - $warm) <= 1024 ? "flat\n" : "RSS went from $warm kB to $rss kB\n";
echo preg_match('/.*(Freeing 0x|exited on|exited with).*/', $fpm->log(), $line) ? $line[0] : 'clean log', "\n";
?>
--EXPECT--
bool(true)
int(0)
bool(true)
flat
clean log
