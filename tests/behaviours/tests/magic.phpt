--TEST--
Magic methods work as in a PHP class
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Twins {
    private array $values = [];
    public function __construct(private Closure $log) {}
    public function __get(string $name): ?int { return $this->values[$name] ?? null; }
    public function __set(string $name, mixed $value): void { $this->values[$name] = $value; }
    public function __isset(string $name): bool { return isset($this->values[$name]); }
    public function __unset(string $name): void { unset($this->values[$name]); }
    public function __call(string $name, array $arguments): string { return "$name/" . count($arguments); }
    public static function __callStatic(string $name, array $arguments): string { return "static $name/" . count($arguments); }
    public function __invoke(int $number): int { return $number * 2; }
    public function __toString(): string { return count($this->values) . ' values'; }
    public function __debugInfo(): array { return $this->values; }
    public function __clone(): void { $this->values['cloned'] = 1; }
    public function __destruct() { ($this->log)('destructed'); }
}
$steps = [
    function ($m) { $m->a = 1; $m->a += 2; $m->a++; return [$m->a, $m->b]; },
    function ($m) { $m->a = 0; $seen = [isset($m->a), empty($m->a), isset($m->b), $m->b ?? 'none']; unset($m->a); return [$seen, isset($m->a)]; },
    function ($m) { $m->a[] = 1; },
    fn ($m) => [$m->anything(1, 2), $m::other(1), array_map([$m, 'each'], [1]), is_callable([$m, 'x'])],
    fn ($m) => [$m(2), array_map($m, [1, 2]), Closure::fromCallable($m)(number: 4), is_callable($m)],
    fn ($m) => ["$m", $m instanceof Stringable],
    function ($m) { $m->a = 1; var_dump($m); },
    fn ($m) => [(clone $m)->cloned, $m->cloned],
    function ($m) { throw new Exception('while it lives'); },
    fn ($m) => array_map(fn ($method) => $method->name . $method->getReturnType(), (new ReflectionClass($m))->getMethods()),
];
$scripts = array_map(fn ($step) => fn ($class) => $step(new $class(fn ($text) => print("$text "))), $steps);
show_differences($scripts, 'Magic', 'Twins');
?>
--EXPECT--
10 scripts compared
