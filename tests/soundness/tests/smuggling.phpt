--TEST--
What Drop, mem::forget, mem::swap and threads can keep is either good or stale
--FILE--
<?php
require __DIR__ . '/requests.inc';
echo "Drop stashes a live value:\n";
new SnKeeper(['alive']);
show(fn () => sn_unstash());
show(fn () => sn_smuggled_field());

echo "Drop stashes part of a cycle that is being collected:\n";
$owner = new stdClass;
$owner->keeper = new SnKeeper([$owner]);
unset($owner);
gc_collect_cycles();
show(fn () => sn_unstash());

echo "Two objects share a value through an Rc, and one of them is garbage:\n";
[$garbage, $survivor, $value] = [new SnKeeper(null), new SnKeeper(null), new ArrayObject(['intact'])];
$cycle = new stdClass;
[$cycle->self, $cycle->keeper] = [$cycle, $garbage];
$garbage->shareWith($survivor, $value);
unset($garbage, $value, $cycle);
gc_collect_cycles();
show(fn () => $survivor->shared()[0]);
unset($survivor);
sn_unstash();

echo "Two states are swapped:\n";
[$a, $b] = [new SnKeeper('a'), new SnKeeper('b')];
try { $a->swapWith($b); } catch (Error) {}
show(fn () => [$a->owned(), $b->owned()]);
unset($a, $b);
sn_unstash();

echo "A borrow is forgotten:\n";
$cell = new SnCell;
$cell->forgetBorrow();
show(fn () => $cell->len());
show(fn () => $cell->__construct());
unset($cell);

echo "Drop asks a weak reference for its own object:\n";
$weak = WeakReference::create($farewell = new SnFarewell(function () use (&$weak) { var_dump($weak->get()); }));
unset($farewell);

echo "Drop calls PHP while an exception is in flight:\n";
show(function () { $farewell = new SnFarewell(fn () => throw new Error('swallowed')); throw new Exception('in flight'); });
show(fn () => [new SnFarewell(fn () => print("called\n")), throw new Exception('in flight')]);

echo "An exception visits another thread:\n";
$secret = new RuntimeException('secret');
try { sn_error_on_a_thread(fn () => throw $secret, false); } catch (Exception $e) { var_dump($e === $secret); }
sn_error_on_a_thread(fn () => throw $secret, true);
show(fn () => sn_ledger());
?>
--EXPECT--
Drop stashes a live value:
[["alive"],["alive"]]
Error: Cannot use a Prop that belongs to no object and has no value
Drop stashes part of a cycle that is being collected:
["stale","stale"]
Two objects share a value through an Rc, and one of them is garbage:
"intact"
Two states are swapped:
["b","a"]
A borrow is forgotten:
Error: Cannot use the SnCell object while it is being modified
Error: Cannot use the SnCell object while it is being modified
Drop asks a weak reference for its own object:
NULL
Drop calls PHP while an exception is in flight:
Exception: in flight
called
Exception: in flight
An exception visits another thread:
token: false, sees the message: false
bool(true)
token: false, sees the message: false
[0,0]
