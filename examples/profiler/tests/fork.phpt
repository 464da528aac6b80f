--TEST--
What ran before a fork is counted once
--SKIPIF--
<?php if (!function_exists('pcntl_fork')) die('skip needs pcntl'); ?>
--FILE--
<?php
require __DIR__ . '/profile.inc';

$code = <<<'PHP'
    function before() {} function after() {}
    before();
    if (pcntl_fork()) pcntl_wait($status);
    after();
    PHP;
echo calls($code), implode(' ', preg_grep('/^DA:[24]/', explode("\n", profile('coverage', $code))));
?>
--EXPECT--
main;after 1
main 1
main;before 1
main;after 1
DA:2,0 DA:4,1 DA:2,1 DA:4,1
