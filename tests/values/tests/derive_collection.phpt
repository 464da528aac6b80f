--TEST--
The cycle collector sees the held values in derived types
--FILE--
<?php
require __DIR__ . '/check.inc';

foreach ([fn($hub) => $hub, fn($hub) => ['target' => [$hub]]] as $listener) {
    $hub = new VHub;
    $hub->add(['listeners' => [$listener($hub)]]);
    $weak = WeakReference::create($hub);
    gc_collect_cycles();
    unset($hub);
    same($weak->get() !== null, true);
    gc_collect_cycles();
    same($weak->get(), null);
}
echo "done\n";
?>
--EXPECT--
done
