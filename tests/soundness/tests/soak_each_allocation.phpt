--TEST--
Whichever single allocation fails, each destructor runs once and the next request works
--SKIPIF--
<?php
getenv('USE_ZEND_ALLOC') === '0' and die('skip too long for valgrind');
str_contains(file_get_contents(PHP_BINARY), 'ZEND_MM_MAX_ALLOCS') or die('skip this build cannot fail a chosen allocation');
?>
--INI--
memory_limit=512M
--FILE--
<?php
require __DIR__ . '/requests.inc';

/** Fails allocation number $n. The second request only reports the ledger, which takes fewer than that. */
function fail_at(int $n): array
{
    $environment = ['USE_ZEND_ALLOC' => '0', 'USE_TRACKED_ALLOC' => '1', 'ZEND_MM_MAX_ALLOCS' => "$n"];
    return requests(__DIR__ . '/allocations.inc', 2, ['once'], $environment);
}

/** The first allocation whose failure comes after the first request has printed $line. */
function first_after(string $line): int
{
    for ([$low, $high] = [1, 1 << 14]; $low < $high;) {
        $middle = $low + $high >> 1;
        $lines = fail_at($middle);
        in_array($line, $lines) && str_starts_with(end($lines), 'ledger') ? $high = $middle : $low = $middle + 1;
    }
    return $low;
}

[$first, $end] = [first_after('started'), first_after('finished')];
var_dump($end - $first > 50);
for ($n = $first + 5; $n < $end; $n += getenv('HOWDAH_SOAK') ? 1 : 3) {
    $lines = fail_at($n);
    $lines === ['ledger [0,0]', 'started', 'ledger [0,0]'] or print("allocation $n: " . json_encode($lines) . "\n");
}
?>
--EXPECT--
bool(true)
