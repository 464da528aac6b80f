--TEST--
Hooks, set visibility, lazy objects and deprecated constants
--SKIPIF--
<?php PHP_VERSION_ID >= 80400 or die('skip needs PHP 8.4'); ?>
--FILE--
<?php
require __DIR__ . '/accessor.inc';

class Plain { public $x = 1; }
class Hooked extends Plain { public $x = 1 { get => "got $this->x"; set => json_encode($value); } }
class Restricted { use Accessor; public private(set) mixed $x = 1; }
class Old { #[Deprecated] const x = 1; public static $x; }
$makers = [
    'hooked' => fn () => new Hooked,
    'restricted' => fn () => new Restricted,
    'plain' => fn () => new Plain,
    'ghost' => fn () => (new ReflectionClass('Plain'))->newLazyGhost(function ($o) { echo '[woken] '; $o->x = 2; }),
    'proxy' => fn () => (new ReflectionClass('Plain'))->newLazyProxy(fn () => new Plain),
];
foreach ($makers as $label => $make) {
    foreach (['Restricted', 'Outsider'] as $scope) $scope::compare($label, $make);
}
Outsider::compareStatic('Old');
show(fn () => get_x(new Hooked));
?>
--EXPECT--
"got 1"
