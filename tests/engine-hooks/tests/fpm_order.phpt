--TEST--
The order of hooks over several requests, with opcache off and on
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/child.inc';
require __DIR__ . '/../../support/journal.inc';
require __DIR__ . '/../../support/fpm.inc';

$load = ['extension=' . library('lifecycle'), 'zend_extension=' . library('engine-hooks')];
foreach ([[], opcache()] as $opcache) {
    $events = journal(function () use ($load, $opcache) {
        $fpm = new Fpm([...$load, ...$opcache]);
        $script = $fpm->script('function seen() { note("script"); isset($_GET["exit"]) and exit; } seen();');
        foreach (['', 'exit', ''] as $query) echo $fpm->get($script, ['QUERY_STRING' => $query]);
        // The worker answers before it has run the last hooks.
        while (substr_count(file_get_contents(getenv('LIFECYCLE_JOURNAL')), 'post_deactivate') < 3) usleep(1000);
    });
    echo preg_replace(['/, (activate|zend shutdown)/', '/NewExtension { name: "Zend OPcache" }, /'], ["\n$1", ''], $events);
}
?>
--EXPECT--
startup, zend startup
activate, request_startup, op_array, op_array, compiled, begin, script, end Returned, request_shutdown, deactivate, post_deactivate
activate, request_startup, op_array, op_array, compiled, begin, script, end Stopped, request_shutdown, deactivate, post_deactivate
activate, request_startup, op_array, op_array, compiled, begin, script, end Returned, request_shutdown, deactivate, post_deactivate
startup, zend startup
activate, request_startup, op_array, op_array, compiled, begin, script, end Returned, request_shutdown, deactivate, post_deactivate
activate, request_startup, compiled, begin, script, end Stopped, request_shutdown, deactivate, post_deactivate
activate, request_startup, compiled, begin, script, end Returned, request_shutdown, deactivate, post_deactivate
