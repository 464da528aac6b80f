--TEST--
Rust opens URLs, and a failure is an error that names the cause
--FILE--
<?php
require __DIR__ . '/common.inc';
short_warnings();
show(fn () => fgets(io_open('data:,inline', 'r')));
show(fn () => fgets(io_open(__FILE__, 'r')));
show(fn () => io_open(__DIR__ . '/missing', 'r'));
show(fn () => [io_open_error(__DIR__ . '/missing', 'r'), io_open_error(__FILE__, 'x'), io_open_error('', 'r')]);
show(fn () => io_open(__FILE__ . "\0.txt", 'r'));
show(fn () => io_open('mem://none', 'r'));
show(fn () => io_open(__FILE__, 'r', 5));
trigger_error('warnings are warnings again', E_USER_WARNING);

echo "-- user wrappers\n";
Scripted::$script = fn ($operation, $context = null) => $operation === 'open' ? (bool) print(json_encode(stream_context_get_options($context)) . "\n") : null;
stream_context_set_default(['user' => ['from' => 'default']]);
io_open('user://', 'r');
io_open('user://', 'r', stream_context_create(['user' => ['from' => 'argument']]));
Scripted::$script = fn () => false;
show(fn () => io_open('user://', 'r'));
Scripted::$script = fn () => throw new ErrorException('its own');
show(fn () => io_open('user://', 'r'));
Scripted::$script = fn ($operation) => $operation === 'open' ? Fiber::suspend() : null;
$fiber = new Fiber(fn () => show(fn () => get_resource_type(io_open('user://', 'r'))));
$fiber->start();
$fiber->resume();

echo "-- open_basedir\n";
$outside = dirname(__DIR__) . '/Cargo.toml';
ini_set('open_basedir', __DIR__);
show(fn () => io_open($outside, 'r'));
?>
--EXPECTF--
"inline"
"<?php\n"
Exception: io_open(%smissing): Failed to open stream: No such file or directory
["NotFound","AlreadyExists","InvalidInput"]
Exception: Path must not contain any null bytes
Exception: io_open(mem://none): Failed to open stream: No such entry
Exception: The context is not a stream context
[warnings are warnings again]
-- user wrappers
{"user":{"from":"default"}}
{"user":{"from":"argument"}}
Exception: Failed to open stream: the wrapper refused the URL
ErrorException: its own
"stream"
-- open_basedir
Exception: io_open(): open_basedir restriction in effect.%s
