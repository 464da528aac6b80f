--TEST--
A value stashed in one request is gone in the next, on the same FPM worker
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';
$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
$script = $fpm->script(<<<'PHP'
    echo get_debug_type(hz_stashed()), ' ';
    hz_stash(new HzBox([$_GET['n']]));
    echo hz_stashed()->get()[0], ' ', hz_live_guards(), "\n";
    PHP);
foreach ([1, 2, 3] as $n) echo $fpm->get($script, ['QUERY_STRING' => "n=$n"]);
echo preg_match('/leak|exited/i', $fpm->log()) ? $fpm->log() : "clean\n";
?>
--EXPECT--
null 1 1
null 2 1
null 3 1
clean
