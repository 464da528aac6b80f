--TEST--
Under FPM, nothing of one request's streams and tasks is left for the next
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';
$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
$run = fn ($code) => $fpm->get($fpm->script('require ' . var_export(__DIR__ . '/common.inc', true) . "; $code"));
$descriptors = fn () => $run('io_greet(""); guards_left(); echo count(glob("/proc/self/fd/*"));');
$before = $descriptors();

$fatal = 'ini_set("display_errors", 0); eval("class Scripted {}");';
$requests = [
    'unfinished tasks' => '$task = io_gated(0); $task->stream(); io_gated(0); io_ask(1, fn () => 1);',
    'a fatal error in a callback' => "io_gated(0); io_ask(1, function () { $fatal })->await();",
    'a fatal error in a future' => "io_between(function () { $fatal });",
    'a fatal error while closing' => "\$stream = io_scripted(fn () => null);
        stream_filter_append(\$stream, 'io.scripted', STREAM_FILTER_WRITE, function () { $fatal }); fclose(\$stream);",
    'a task started while streams close' => '$a = $b = io_scripted(function () { io_gated(0); io_greet(""); });',
];
foreach ($requests as $name => $code) {
    echo $name, ': ', $run($code), $run('echo guards_left(), " ", io_greet("next");'), "\n";
}
foreach ([0, 1] as $_) {
    echo $run('show(fn () => io_swap(memory("x"))); show(fn () => io_swap_callback(fn () => "x"));');
}
var_dump($descriptors() === $before);
?>
--EXPECT--
unfinished tasks: 0 Hello, next
a fatal error in a callback: 0 Hello, next
a fatal error in a future: 0 Hello, next
a fatal error while closing: 0 Hello, next
a task started while streams close: 0 Hello, next
null
null
Exception: The stream is closed
Error: The callback can no longer be called
bool(true)
