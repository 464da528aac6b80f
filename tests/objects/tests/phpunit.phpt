--TEST--
PHPUnit mocks Rust classes and interfaces
--SKIPIF--
<?php
require __DIR__ . '/phpunit/launch.inc';
if (!preg_match('/^PHPUnit \d/m', phpunit('--version'))) die('skip this PHP cannot run phpunit');
?>
--FILE--
<?php
require __DIR__ . '/phpunit/launch.inc';
$output = phpunit('--no-configuration', '--do-not-cache-result', __DIR__ . '/phpunit/MocksTest.php');
echo preg_match('/^OK \(\d+ tests/m', $output, $verdict) ? $verdict[0] : $output;
?>
--EXPECT--
OK (5 tests
