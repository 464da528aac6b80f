<?php
// One request that reaches memory_limit while the collector marks a large live graph.

ini_set('memory_limit', '-1');
$root = new RustFixedList(100_000);
for ($i = 0; $i < count($root); $i++) $root[$i] = RustFixedList::fromArray([(object) ['name' => "n$i"]]);

register_shutdown_function(function () use ($root) {
    ini_set('memory_limit', '-1');
    // An element whose count is too low is freed by a look at it, and its place is then taken.
    for ($i = 0; $i < count($root); $i++) $others[] = $root[$i] ? new ArrayObject : null;
    for ($damaged = $i = 0; $i < count($root); $i++) $damaged += !$root[$i] instanceof RustFixedList || $root[$i][0]->name !== "n$i";
    fwrite(STDOUT, "\n> " . substr(error_get_last()['message'] ?? 'no error', 0, 19) . ": $damaged damaged\n");
});
gc_collect_cycles();
$copy = $root;
unset($copy);
gc_mem_caches();
ini_set('memory_limit', memory_get_usage(true) + sn_next_case() * (1 << 20));
gc_collect_cycles();
