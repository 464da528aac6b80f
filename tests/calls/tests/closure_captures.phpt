--TEST--
The cycle collector sees the captures of a closure
--FILE--
<?php
require __DIR__ . '/twin.inc';

$hoard = hoarder();
show(fn () => [$hoard($hoard), $hoard(value: clone $hoard), $hoard(new Noisy), (new ReflectionFunction($hoard))->getNumberOfParameters()]);
gc_collect_cycles();
echo live_closures(), "\n";
unset($hoard);
gc_collect_cycles();
echo live_closures(), "\n";

echo "-- a destructor revives the cycle\n";
$hoard = hoarder();
$hoard(new class ($hoard) {
    function __construct(private Closure $hoard) {}
    function __destruct() { $GLOBALS['revived'] = $this->hoard; }
});
unset($hoard);
gc_collect_cycles();
echo $revived(1), "\n";
unset($revived);
gc_collect_cycles();
echo live_closures(), "\n";

echo "-- a collection during the call\n";
$box = new stdClass;
$box->run = traced_wrapping(function () use ($box) { gc_collect_cycles(); return isset($box->run); });
$weak = WeakReference::create($box);
unset($box);
var_dump(($weak->get()->run)());
gc_collect_cycles();
var_dump($weak->get());

$survivor = hoarder();
$survivor($survivor);
?>
--EXPECT--
[1,2,3,1]
1
[destroyed] 0
-- a destructor revives the cycle
2
0
-- a collection during the call
bool(true)
NULL
