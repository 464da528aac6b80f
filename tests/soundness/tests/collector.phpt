--TEST--
Freeing garbage runs no PHP code that could revive it, and works at any depth
--FILE--
<?php
require __DIR__ . '/requests.inc';
class Farewell
{
    function __construct(private Closure $last) {}
    function __destruct() { ($this->last)(); }
}

echo "A destructor that garbage hides asks a weak reference for more garbage:\n";
// The collector takes what an object with a destructor holds off its list, and frees it all the same.
$behind_destructor = function (object $value) { $hider = sn_hide($value); return new Farewell(fn () => $hider); };
foreach (['sn_hide', 'sn_capture', $behind_destructor] as $hide) {
    $members = [new stdClass, new stdClass, new stdClass];
    $weak = array_map(WeakReference::create(...), $members);
    $members[1]->hider = $hide(new Farewell(function () use ($weak, &$revived) {
        $revived = array_filter(array_map(fn ($weak) => $weak->get(), $weak));
        echo count($revived), " revived\n";
    }));
    [$members[0]->all, $members[1]->all, $members[2]->all] = [$members, $members, $members];
    unset($members);
    gc_collect_cycles();
    gc_collect_cycles();
    echo "collected\n";
}

echo "What a destructor frees during a collection can still call PHP:\n";
$cycle = new stdClass;
$cycle->members = [$cycle, new Farewell(function () { $local = new SnFarewell(fn () => print("called\n")); })];
unset($cycle);
gc_collect_cycles();

echo "The collector runs in the midst of freeing a chain:\n";
foreach (range(60, 70) as $length) {
    $chain = new Farewell(function () {
        [$first, $second] = [new SnBag, new SnBag];
        [$first[0], $second[0]] = [$second, $first];
        $cycle = new stdClass;
        $cycle->keeper = new SnKeeper(new SnKeeper($cycle));
        unset($first, $second, $cycle);
        gc_collect_cycles();
    });
    for ($i = 0; $i < $length; $i++) $chain = sn_capture($chain);
    unset($chain);
}
sn_unstash();
show(fn () => sn_ledger());

echo "A long chain of lists is freed, and a long ring is collected:\n";
foreach ([false, true] as $is_ring) {
    gc_disable();
    (new Fiber(function () use ($is_ring) {
        $first = $chain = new SnBag;
        for ($i = 0; $i < 20_000; $i++) {
            $link = new SnBag;
            $link[0] = $chain;
            $chain = $link;
        }
        $is_ring and $first[0] = $chain;
    }))->start();
    gc_collect_cycles();
    show(fn () => sn_ledger());
}

echo "Making a clone frees the original:\n";
function on_default(): void { $GLOBALS['original'] = null; }
$original = new SnDefaulted;
echo (clone $original)::class, "\n";
show(fn () => sn_ledger());
?>
--EXPECT--
A destructor that garbage hides asks a weak reference for more garbage:
0 revived
collected
0 revived
collected
0 revived
collected
What a destructor frees during a collection can still call PHP:
called
The collector runs in the midst of freeing a chain:
[0,0]
A long chain of lists is freed, and a long ring is collected:
[0,0]
[0,0]
Making a clone frees the original:
SnDefaulted
[0,0]
