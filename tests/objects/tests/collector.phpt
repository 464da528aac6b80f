--TEST--
The collector sees what Rust state holds, and weak references work
--FILE--
<?php
foreach (['inStruct', 'inEnum', 'inTuple', 'inChild', 'inRc'] as $keep) {
    $keeper = new SubKeeper;
    $keeper->$keep(['closure' => fn() => $keeper]);
    $keeper->property = $keeper;
    $weak = WeakReference::create($keeper);
    gc_collect_cycles();
    $survived = $weak->get() === $keeper;
    $keeper = null;
    gc_collect_cycles();
    echo $keep, ': ', json_encode([$survived, $weak->get() === null]), "\n";
}
// Whoever else holds the Rc could reach that cycle.
var_dump(states_alive());

$first = $keeper = new Keeper;
for ($i = 0; $i < 200; $i++) {
    $next = new Keeper;
    $next->inStruct($keeper);
    $keeper = $next;
}
$first->inStruct($keeper);
$first = $keeper = $next = null;
gc_collect_cycles();
var_dump(states_alive());

$map = new WeakMap;
$keeper = new Keeper;
$map[$keeper] = 'value';
var_dump($map[$keeper]);
$keeper = null;
var_dump(count($map));

class Phoenix
{
    public $keeper;
    public function __destruct() { $GLOBALS['risen'] = $this->keeper; }
}
$phoenix = new Phoenix;
$phoenix->keeper = new Keeper;
$phoenix->keeper->inStruct($phoenix);
$phoenix = null;
gc_collect_cycles();
var_dump($risen->entry()::class);
var_dump($risen->meanwhile(gc_collect_cycles(...)), $risen->entry()->keeper === $risen);
$risen = null;
gc_collect_cycles();
var_dump(states_alive());
?>
--EXPECT--
inStruct: [true,true]
inEnum: [true,true]
inTuple: [true,true]
inChild: [true,true]
inRc: [true,false]
int(1)
int(1)
string(5) "value"
int(0)
string(7) "Phoenix"
int(0)
bool(true)
int(1)
