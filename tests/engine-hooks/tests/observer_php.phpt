--TEST--
A hook can read values and call PHP without disturbing the script
--INI--
hooks.record=spy
--FILE--
<?php
class A { public $id = 7; function seen($a) { return [$a]; } }
function seen_throws() { try { throw new LogicException('original'); } finally { echo "finally\n"; } }
function seen_nested() { return 'nested'; }
function seen_generator() { yield 5; }

spy(function ($stage, $arguments, $object, $result, $exception) {
    echo json_encode([$stage, $arguments, $object, $result, $exception?->getMessage(), seen_nested()]), "\n";
});
(new A)->seen(1, 'extra');
foreach (seen_generator() as $_);
try { seen_throws(); } catch (LogicException $e) { echo "caught at {$e->getLine()}\n"; }

spy(fn () => throw new RuntimeException('from the spy'));
echo seen_nested(), "\n";
try { seen_throws(); } catch (LogicException $e) { var_dump($e->getPrevious()); }

spy(fn () => new class { function __destruct() { throw new Exception('from a destructor'); } });
echo seen_nested(), "\n";

spy(fn () => Fiber::suspend());
$fiber = new Fiber(fn () => seen_nested());
$fiber->start();
echo $fiber->getReturn(), "\n", events();
?>
--EXPECT--
TBD
