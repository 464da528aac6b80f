--TEST--
Wherever memory_limit is reached, each destructor runs once and the next request works
--SKIPIF--
<?php getenv('USE_ZEND_ALLOC') === '0' and die('skip needs the Zend allocator'); ?>
--FILE--
<?php
require __DIR__ . '/requests.inc';
$count = getenv('HOWDAH_SOAK') ? 5000 : 150;
foreach (array_count_values(requests(__DIR__ . '/allocations.inc', $count, ['limit'])) as $line => $times) {
    echo $line, $times === $count ? ", every time\n" : ", $times times\n";
}
?>
--EXPECT--
ledger [0,0], every time
Allowed memory size, every time
