--TEST--
Every way to list properties works on a subclass that adds hooks beside virtual properties
--SKIPIF--
<?php if (PHP_VERSION_ID < 80400) die("skip needs a later PHP"); ?>
--INI--
opcache.protect_memory=1
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

trait Hooks {
    public int $own { get => 5; }
    public int $sink { set {} }
    public int $lazy { get => $this->lazy ?? 6; }
    protected int $inner { get => 7; }
    public int $plain = 8;
    public function inside(): array { return pairs($this); }
}
class Tile { public int $side = 3; public int $area { get => $this->side ** 2; set {} } }
class Early extends Square { public int $own { get => 5; } }
class EarlyTwin extends Tile { public int $own { get => 5; } }
#[AllowDynamicProperties] class Blend extends Square { use Hooks; }
#[AllowDynamicProperties] class BlendTwin extends Tile { use Hooks; }
class Late extends Square implements Countable { public int $area { get => -1; } public function count(): int { return 0; } }
class LateTwin extends Tile implements Countable { public int $area { get => -1; } public function count(): int { return 0; } }
class Heir extends Early {}
class HeirTwin extends EarlyTwin {}

function pairs(object $object): array { $pairs = []; foreach ($object as $name => $value) { $pairs[$name] = $value; } return $pairs; }
function sorted(array $pairs): array { ksort($pairs); return $pairs; }

$scripts = [
    'foreach' => fn ($class) => sorted(pairs(new $class())),
    'foreach inside' => fn ($class) => method_exists($class, 'inside') ? sorted((new $class())->inside()) : null,
    'foreach, not constructed' => fn ($class) => sorted(pairs((new ReflectionClass($class))->newInstanceWithoutConstructor())),
    'foreach by reference' => function ($class) { $object = new $class(); foreach ($object as &$value); },
    'cast' => fn ($class) => (array) new $class(),
    'mangled' => fn ($class) => get_mangled_object_vars(new $class()),
    'variables' => fn ($class) => sorted(get_object_vars(new $class())),
    'json' => fn ($class) => sorted(json_decode(json_encode(new $class()), true)),
    'serialize' => fn ($class) => sorted(pairs(unserialize(serialize(new $class())))),
    'clone and compare' => fn ($class) => clone new $class() == new $class(),
    'query' => fn ($class) => http_build_query(new $class()),
    'walk' => function ($class) { $object = new $class(); array_walk($object, fn ($value, $name) => print($name)); },
    'reflection' => function ($class) {
        $object = new $class();
        return sorted(array_column(array_map(
            fn ($property) => [$property->name, $property->name === 'sink' ? null : $property->getValue($object)],
            (new ReflectionObject($object))->getProperties(),
        ), 1, 0));
    },
];
foreach (['Early' => 'EarlyTwin', 'Blend' => 'BlendTwin', 'Late' => 'LateTwin', 'Heir' => 'HeirTwin'] as $class => $twin) {
    show_differences($scripts, $class, $twin);
}

class Hooked extends Gauge { public int $level { get => parent::$level::get() * 10; } public int $own { get => 5; } }
echo json_encode(pairs(new Hooked())), "\n";
eval('class Listed extends Hooked implements IteratorAggregate { function getIterator(): Iterator { yield 1; } }');
echo json_encode(pairs(new Listed())), "\n";

// These differ from a twin by design or by version. Each must return or throw.
$routes = ['var_dump', 'print_r', 'var_export', 'debug_zval_dump', 'serialize', 'current', fn ($o) => (string) new ReflectionObject($o),
    fn ($o) => iterator_to_array(new ArrayObject($o)), fn ($o) => iterator_to_array(new ArrayIterator($o)), fn ($o) => array_column([$o], 'own'),
    fn ($o) => (new ReflectionProperty($o, 'own'))->isInitialized($o), fn ($o) => get_class_vars($o::class)];
foreach ($routes as $route) {
    foreach (['Hooked', 'Blend', 'Late'] as $class) {
        transcript(fn ($class) => $route(new $class()), $class);
    }
}
class Preset extends Square { public int $area = 1; public int $own { get => 5; } }
var_dump(pairs(new Preset)['area'] ?? 'skipped');
echo "done\n";
?>
--EXPECT--
13 scripts compared
13 scripts compared
13 scripts compared
13 scripts compared
{"unit":"kPa","level":10,"name":"a","tags":[],"peer":null,"serial":7,"doubleLevel":2,"limit":9,"own":5}
[1]
string(7) "skipped"
done
