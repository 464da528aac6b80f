--TEST--
Each request on one worker has its own variables, settings and state
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';

// Without the Zend allocator there is no memory_limit.
putenv('USE_ZEND_ALLOC=1');
$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION'), 'memory_limit=16M']);
$script = $fpm->script(<<<'PHP'
    echo var_export(tenant(), true), ' ', json_encode(counts()), ' ', keep(new stdClass), ' ', setting('workers'), "\n";
    ini_set('lifecycle.workers', '9');
    PHP);
foreach ([['TENANT' => 'a'], [], ['TENANT' => 'b']] as $variables) echo $fpm->get($script, $variables);
foreach (['error request_startup', 'panic request_startup', 'memory'] as $order) {
    echo trim($fpm->get($script, ['FAIL' => $order])), "\n";
}
echo $fpm->get($script, ['TENANT' => 'c']);
echo preg_match('/leak|exited/i', $fpm->log()) ? $fpm->log() : "clean\n";

$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION'), 'display_errors=0']);
var_dump($fpm->get($fpm->script('echo "runs";'), ['FAIL' => 'error request_startup']), strtok($fpm->headers, "\r"));
?>
--EXPECTF--
'a' [1,1,1] 1 4
NULL [1,2,2] 1 4
'b' [1,3,3] 1 4
Fatal error: lifecycle: request startup failed: no database in Unknown on line 0
Fatal error: lifecycle: request startup failed: Rust panicked at %s: no database in Unknown on line 0
Fatal error: Allowed memory size of %s
'c' [1,4,4] 1 4
clean
string(0) ""
string(33) "Status: 500 Internal Server Error"
