--TEST--
A getter that runs for get_object_vars sees an ordinary call of that function
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Station extends Relay { public $list = [1]; public $self; }
function answer() { return $GLOBALS['answer'](); }
function arguments(array $trace): array { return array_column($trace, 'args', 'function')['get_object_vars']; }

show_all([
    'kept trace' => function () {
        $GLOBALS['answer'] = function () use (&$kept) { $kept = arguments(debug_backtrace()); return 1; };
        return [get_object_vars(new Station()), array_map('get_debug_type', $kept)];
    },
    'exception' => function () {
        $GLOBALS['answer'] = fn () => throw new Exception();
        try { get_object_vars(new Station()); } catch (Exception $e) { return array_map('get_debug_type', arguments($e->getTrace())); }
    },
    'collector' => function () {
        $GLOBALS['answer'] = fn () => gc_collect_cycles() * 0;
        $station = new Station();
        $station->self = $station;
        return array_keys(get_object_vars($station));
    },
]);
?>
--EXPECT--
kept trace: [{"answer":1,"list":[1],"self":null},["Station"]]
exception: ["Station"]
collector: ["answer","list","self"]
