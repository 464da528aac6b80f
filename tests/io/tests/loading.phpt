--TEST--
The runtime starts on first use and stops at shutdown, and an extension without tasks gets nothing
--SKIPIF--
<?php is_dir('/proc/self/task') or die('skip needs /proc'); ?>
--FILE--
<?php
require __DIR__ . '/common.inc';
[$io, $hello] = ['extension=' . getenv('HOWDAH_EXTENSION'), glob(getenv('HOWDAH_LIB_DIR') . '/*hello*')[0]];
$threads = 'echo count(glob("/proc/self/task/*")) > 1 ? "threads " : "alone ";';
echo run_php("$threads io_cursor(''); $threads io_greet(''); $threads io_gated(0); io_spin();", $io), "\n";
echo run_php('io_linger(); echo "a stuck thread does not hold up the exit";', $io), "\n";
$load = 'dl("' . basename(getenv('HOWDAH_EXTENSION')) . '");';
echo run_php($load . '$a = $b = fopen("mem://x", "w"); io_spin(); echo io_greet("dl");', 'extension_dir=' . getenv('HOWDAH_LIB_DIR')), "\n";

$inventory = $threads . 'echo md5(json_encode([get_declared_classes(), stream_get_wrappers(), stream_get_filters()]));';
var_dump(run_php($inventory, "extension=$hello") === run_php($inventory));
?>
--EXPECT--
alone alone threads (0)
a stuck thread does not hold up the exit (0)
Hello, dl (0)
bool(true)
