--TEST--
dl() works, request after request, and a library for another PHP build is refused
--FILE--
<?php
require __DIR__ . '/requests.inc';
function php(string ...$arguments): string {
    $process = proc_open([PHP_BINARY, '-n', '-d', 'log_errors=0', '-d', 'display_errors=1', ...$arguments],
        [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
    return trim(stream_get_contents($pipes[1])) . "\nstatus " . proc_close($process) . "\n";
}
$folder = getenv('HOWDAH_LIB_DIR');
echo preg_replace('/^(Executing|Finished).*\n/m', '', php('-d', "extension_dir=$folder", '--repeat', '2', __DIR__ . '/dl.inc'));

// The same library, as if it had been built with other settings.
$library = file_get_contents("$folder/libmyext.so");
$forged = tempnam(sys_get_temp_dir(), 'howdah');
file_put_contents($forged, preg_replace('/(API\d{8},N?)TS/', '$1XS', $library));
echo php('-d', "extension=$forged", '-r', 'var_dump(class_exists("MyExt"));');
unlink($forged);
?>
--EXPECTF--
bool(false)
bool(true)
bool(true)
10 1.0.1 1 howdah 2
bool(false)
bool(true)
bool(true)
10 1.0.1 1 howdah 2
status 0
Warning: PHP Startup: myext: Unable to initialize module
Module compiled with build ID=API%s
PHP    compiled with build ID=API%s
These options need to match
 in Unknown on line 0
bool(false)
status 0
