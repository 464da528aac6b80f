--TEST--
Code that runs after the modules' shutdown is counted, and a report that cannot be written is a warning
--FILE--
<?php
require __DIR__ . '/profile.inc';

$code = <<<'PHP'
    class Wrapper {
        public $context;
        function stream_open() { return true; }
        function stream_close() { echo 'closed'; }
    }
    stream_wrapper_register('late', 'Wrapper');
    $stream = fopen('late://', 'r');
    PHP;
echo calls($code);
var_dump(str_contains(profile('coverage', $code), "DA:4,1\n"));
echo child(['zend_extension=' . getenv('HOWDAH_EXTENSION'), 'profiler.stacks=' . __DIR__], '');
?>
--EXPECTF--
main 1
main;Wrapper::stream_open 1
Wrapper::stream_close 1
bool(true)

Warning: %Scannot write %s: Is a directory%s
