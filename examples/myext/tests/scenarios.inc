<?php
// Prints what each scenario gives. The output must be the same for the extension and for its twin.

class_exists('MyExt') || require __DIR__ . '/twin.inc';
set_error_handler(function (int $level, string $message) { echo "diagnostic $level: $message\n"; });

class Writer extends MyExt
{
    public function set($value) { $this->version = $value; }
    public function &reference() { return $this->version; }
    public function bind(&$variable) { $this->version = &$variable; }
    public function remove() { unset($this->version); }
    public static function setCounter($value) { self::$instances = $value; }
    public static function &counter() { return self::$instances; }
}
class Magic extends Writer
{
    public function __get($name) { echo "get $name\n"; return 42; }
    public function __set($name, $value) { echo "set $name $value\n"; }
}
class Redeclares extends MyExt { public string $version = "2.0"; protected static int $instances = 100; }
class NoDefault extends MyExt { protected string $version; public function __construct() {} }
class Skips extends MyExt { public function __construct() {} }
class Overrides extends MyExt { public function version(): string { return "v" . parent::version(); } }
class Clones extends MyExt { public function __clone() { $this->version .= "-copy"; } }
class Sleeps extends MyExt { public $extra = 1; public function __sleep() { return ['version']; } }

function shape(string $name): array
{
    $class = new ReflectionClass($name);
    $methods = array_map(fn ($m) => [$m->name, $m->class, $m->getModifiers(), (string) $m->getReturnType(),
        array_map(fn ($p) => "{$p->getType()} $p->name", $m->getParameters())], $class->getMethods());
    return [$class->getModifiers(), $class->isInterface(), $class->isInstantiable(), $class->isCloneable(),
        $class->getInterfaceNames(), $class->getConstants(), $class->getDefaultProperties(), $methods,
        array_map('strval', $class->getProperties())];
}

$scenarios = [
    'construct' => fn () => [MyExt::created(), (new MyExt)->version(), new MyExt_Child, MyExt_Child::created()],
    'constant' => fn () => [MyExt::BUILD_DATE, MyExt_Child::BUILD_DATE, constant('MyExt::BUILD_DATE')],
    'case' => fn () => array_map('bin2hex', [(new MyExt)->strtolower("AbÉ\xff\0Z"), (new MyExt)->strtoupper(string: "abé\xff\0z")]),
    'coercion' => fn () => [(new MyExt)->strtoupper(1e100), (new MyExt)->strtolower(true)],
    'read protected' => fn () => (new MyExt)->version,
    'write protected' => function () { $o = new MyExt; $o->version = "x"; },
    'read protected static' => fn () => MyExt::$instances,
    'public static' => function () { MyExt_Child::$author = 5; return [MyExt::$author, isset(MyExt::$author)]; },
    'static type' => function () { MyExt::$author = []; },
    'write' => function () { $o = new Writer; $o->set(7); return $o->version(); },
    'write bytes' => function () { $o = new Writer; $o->set("\xff\0"); return bin2hex($o->version()); },
    'write wrong type' => function () { $o = new Writer; $o->set([]); },
    'reference' => function () {
        $o = new Writer;
        $r = &$o->reference();
        $r = "by reference";
        $seen = $o->version();
        $o->__construct();
        return [$seen, $r, $o];
    },
    'typed reference' => function () { $o = new Writer; $r = &$o->reference(); $r = null; },
    'shared reference' => function () {
        [$a, $b, $v] = [new Writer, new Writer, "shared"];
        $a->bind($v);
        $b->bind($v);
        $a->__construct();
        return [$v, $b->version()];
    },
    'static overflow' => function () {
        Writer::setCounter(PHP_INT_MAX);
        try { new MyExt; } finally { var_dump(MyExt::created()); Writer::setCounter(0); }
    },
    'static reference' => function () { $r = &Writer::counter(); $r = 50; new MyExt; return [$r, MyExt::created()]; },
    'unset' => function () { $o = new Writer; $o->remove(); var_dump($o); return $o->version(); },
    'unset, construct' => function () { $o = new Writer; $o->remove(); $o->__construct(); return $o->version(); },
    'unset, magic' => function () { $o = new Magic; $o->remove(); $o->__construct(); return $o->version(); },
    'redeclare' => function () { $o = new Redeclares; $o->version .= "!"; return [$o, $o->version(), Redeclares::created()]; },
    'redeclare without default' => fn () => (new NoDefault)->version(),
    'skip constructor' => fn () => [(new Skips)->version(), (new Skips)->strtoupper("a")],
    'without constructor' => fn () => array_map(
        fn ($name) => (new ReflectionClass($name))->newInstanceWithoutConstructor()->version(), ['MyExt', 'MyExt_Child']),
    'override' => fn () => (new Overrides)->version(),
    'clone' => function () { $a = new Writer; $b = clone $a; $b->set("b"); return [$a->version(), $b->version(), clone new Clones]; },
    'serialize' => fn () => array_map(fn ($o) => [bin2hex(serialize($o)), unserialize(serialize($o))->version()],
        [new MyExt, new MyExt_Child, new Sleeps, new Skips]),
    'unserialize bare' => fn () => unserialize('O:5:"MyExt":0:{}')->version(),
    'unserialize wrong type' => fn () => unserialize('O:5:"MyExt":1:{s:7:"version";i:1;}'),
    'compare' => function () {
        [$a, $b] = [new Writer, new Writer];
        $equal = $a == $b;
        $b->set("9");
        return [$equal, $a == $b, $a < $b, $a > $b, new MyExt == new MyExt_Child];
    },
    'views' => function () {
        $o = new MyExt_Child;
        foreach ($o as $key => $value) echo "$key\n";
        return [(array) $o, get_object_vars($o), json_encode($o), var_export($o, true), print_r($o, true)];
    },
    'dynamic property' => function () { $o = new MyExt; $o->extra = 1; return $o; },
    'closure bound to a subclass' => function () { (function () { $this->version = "bound"; })->call($o = new Writer); return $o; },
    'reflection write' => function () {
        $property = new ReflectionProperty('MyExt', 'version');
        $property->setValue($o = new MyExt, "reflected");
        return $o->version();
    },
    'callables' => fn () => [array_map([new MyExt, 'strtoupper'], ['a']), ((new MyExt)->version(...))(), is_int('MyExt::created'())],
    'weak reference' => function () { $w = WeakReference::create($o = new MyExt); unset($o); return $w->get(); },
    'static call' => fn () => MyExt::version(),
    'new interface' => fn () => new MyExt_Interface,
    'implement' => fn () => (new class implements MyExt_Interface { function version(): string { return "own"; } })->version(),
    'shape' => fn () => array_map('shape', ['MyExt_Interface', 'MyExt', 'MyExt_Child']),
];
if (PHP_VERSION_ID >= 80400) {
    $scenarios['hooks'] = fn () => (eval('return new class extends MyExt {
        protected string $version { get => "got $this->version"; set => "set $value"; }
    };'))->version();
}
foreach ($scenarios as $name => $scenario) {
    echo "## $name\n";
    try {
        var_dump($scenario());
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
    unset($e);
}
echo "## end\n";
