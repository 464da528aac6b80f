--TEST--
Two extensions with same-named Rust types work side by side
--FILE--
<?php
require __DIR__ . '/requests.inc';
show(fn () => [(new HzList(3))->sum(), (new Namesake\HzList(3))->sum(), hz_u8(7), Namesake\hz_u8(new Namesake\HzList(3))]);
show(fn () => Namesake\hz_u8(new HzList(3)));

echo "A cycle through both is collected:\n";
$owner = new stdClass;
$owner->box = new HzBox(new SnKeeper($owner));
unset($owner);
gc_collect_cycles();
show(fn () => [hz_live_guards(), sn_ledger()]);

echo "Both keep values to the end, and a fatal error unwinds the frames of both:\n";
hz_stash(new SnCell);
sn_keep_for_good(new ArrayObject, fn () => throw new Exception);
register_shutdown_function(fn () => show(fn () => [hz_live_guards(), hz_lock_is_free(), sn_ledger()]));
ini_set('display_errors', '0');
$inner = fn () => hz_walk(['x'], fn () => eval('function strlen() {}'));
hz_guarded_call(fn () => sn_perform('callable', 'ignores it', fn () => $inner, $unused));
echo "not reached\n";
?>
--EXPECT--
[6,"namesake of 3",7,13]
TypeError: Namesake\hz_u8(): Argument #1 ($list) must be of type Namesake\HzList, HzList given
A cycle through both is collected:
[0,[0,0]]
Both keep values to the end, and a fatal error unwinds the frames of both:
[0,true,[0,0]]
