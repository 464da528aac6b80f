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
--EXPECTF--
["begin",[1,"extra"],{"id":7},null,null,"nested"]
["end",[1,"extra"],{"id":7},[1],null,"nested"]
["begin",[],null,null,null,"nested"]
["end",[],null,5,null,"nested"]
["begin",[],null,null,null,"nested"]
["end",[],null,null,null,"nested"]
["begin",[],null,null,null,"nested"]
finally
["end",[],null,null,"original","nested"]
caught at 3
nested
finally
NULL
nested
nested
begin: from the spy
end: from the spy
begin: from the spy
end: from the spy
begin: from a destructor
end: from a destructor
begin: Cannot switch fibers in current execution %s
end: Cannot switch fibers in current execution %s
