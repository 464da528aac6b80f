--TEST--
No cache outlives its request
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';
require __DIR__ . '/requests.inc';

$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
foreach (range(1, 6) as $n) echo $fpm->get($fpm->script(request_script($n))), ' ';
?>
--EXPECT--
1 2 3 4 5 6
