--TEST--
A long chain of objects that hold each other in Rust is freed without overflowing the stack
--FILE--
<?php
function chain(mixed $last): HzBox {
    for ($i = 0; $i < 30_000; $i++) $last = new HzBox($i % 2 ? $last : [$last]);
    return $last;
}
(new Fiber(function () {
    $head = chain(new class { function __destruct() { echo "the far end goes\n"; } });
    unset($head);
    echo "by counting: ", hz_live_guards(), "\n";
}))->start();

$head = chain($tail = new stdClass);
$tail->head = $head;
unset($head, $tail);
gc_collect_cycles();
echo "by the collector: ", hz_live_guards(), "\n";

hz_stash(chain(null));
echo "and at the end of the request\n";
?>
--EXPECT--
the far end goes
by counting: 0
by the collector: 0
and at the end of the request
