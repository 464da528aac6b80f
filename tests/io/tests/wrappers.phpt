--TEST--
A wrapper serves PHP's file functions, and respects the limits on URLs
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();
show(fn () => mkdir('mem://d', 0o750, true));
show(fn () => file_put_contents('mem://d/a.php', 'return 42;', context: stream_context_create(['mem' => ['header' => '<?php ']])));
show(fn () => [include 'mem://d/a.php', copy('mem://d/a.php', 'mem://d/b'), rename('mem://d/b', 'mem://d/c'), scandir('mem://d')]);
show(fn () => [is_dir('mem://d'), is_file('mem://d/c'), filesize('mem://d/c'), filemtime('mem://d/c'), file_exists('mem://d/b')]);
$directory = opendir('mem://d');
show(fn () => [readdir($directory), readdir($directory), readdir($directory), rewinddir($directory), readdir($directory)]);
show(fn () => file_get_contents('mem://d/c', offset: 6));
show(fn () => [unlink('mem://d/c'), unlink('mem://d/c'), rmdir('mem://d')]);

echo "-- failures\n";
show(fn () => fopen('mem://none', 'r'));
show(fn () => fopen('mem://panic', 'r'));
show(fn () => fopen('mem://x', 'w', context: stream_context_create(['mem' => ['header' => []]])));
show(fn () => [unlink('layer://x'), opendir('layer://x'), file_exists('layer://x')]);

echo "-- layers and remote URLs\n";
show(fn () => file_get_contents('layer://layer://echo+url://here'));
show(fn () => fopen('layer://layer://mem://none', 'r'));
show(fn () => [stream_is_local('mem://'), stream_is_local('echo+url://')]);
show(fn () => include 'layer://data:,<?php return "smuggled";');
show(fn () => [include 'layer://mem://d/a.php', file_get_contents('data:,still allowed')]);
?>
--EXPECTF--
mkdir 750 true
true
10
[42,true,true,["a.php","c"]]
[true,true,16,1234,false]
["a.php","c",false,null,"a.php"]
"return 42;"
[unlink(): No such entry]
[true,false,true]
-- failures
[fopen(mem://none): Failed to open stream: No such entry]
false
Error: Rust panicked at %s: open panicked
TypeError: Context option mem.header must be of type string, array given
[unlink(): The wrapper does not support unlinking]
[opendir(layer://x): Failed to open directory: The wrapper does not support listing directories]
[false,false,false]
-- layers and remote URLs
"echo+url:\/\/here"
[fopen(layer://layer://mem://none): Failed to open stream: No such entry]
false
[true,false]
[include(layer://%s): Failed to open stream: %sallow_url_include=0]
[include(): Failed opening %s]
false
[42,"still allowed"]
