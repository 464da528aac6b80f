--TEST--
Static properties start afresh in each request
--SKIPIF--
<?php require __DIR__ . '/../../../tests/support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/fpm.inc';
$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
$script = $fpm->script('new MyExt; new MyExt_Child; echo MyExt::created(), " ", MyExt::$author .= "!", "\n";');
echo $fpm->get($script), $fpm->get($script);
?>
--EXPECT--
2 howdah!
2 howdah!
