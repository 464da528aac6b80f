<?php
// One request of a memory sweep. With "limit", it allocates until memory_limit stops it, from a heap that is
// filled differently each time. Otherwise it makes each kind of allocation once.

const KINDS = ['string', 'buffer', 'list', 'map', 'record', 'object', 'exception', 'serde', 'date', 'closure', 'call', 'copy on write', 'growth, caught', 'collection'];

/** A collection allocates to list what objects hold, and to keep what garbage hides. */
function allocate(string $kind, int $size): mixed
{
    if ($kind !== 'collection') return sn_allocate($kind, $size);
    $ring = new SnBag;
    $ring[0] = [$ring, ...array_map(fn () => sn_hide(new stdClass), range(0, $size >> 3))];
    unset($ring);
    gc_collect_cycles();
    return sn_allocate('object', $size);
}

$case = sn_next_case();
fwrite(STDOUT, "\n> ledger " . json_encode(sn_ledger()) . "\n");
if ($case > 0 && $argv[1] !== 'limit') return;
if ($argv[1] === 'limit') {
    register_shutdown_function(function () {
        $GLOBALS['filler'] = null;
        fwrite(STDOUT, "\n> " . substr(error_get_last()['message'], 0, 19) . "\n");
    });
    ini_set('memory_limit', '8M');
    $round = intdiv($case, count(KINDS));
    $kept = new SplFixedArray(10000);
    $filler = [];
    while (memory_get_usage() < 8_130_000 - $round % 23 * 4096) $filler[] = str_repeat('f', 8000);
    for ($i = 0; ; $i++) $kept[$i] = allocate(KINDS[$case % count(KINDS)], 20 + ($round * 7 + $i) % 90);
}
fwrite(STDOUT, "> started\n");
foreach (KINDS as $kind) $kept[] = allocate($kind, 9);
fwrite(STDOUT, "> finished\n");
