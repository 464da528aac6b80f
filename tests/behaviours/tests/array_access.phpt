--TEST--
Offsets and count() behave as for a PHP class, and honour overrides
--FILE--
<?php
require __DIR__ . '/../../support/twin.inc';

class Twin implements ArrayAccess, Countable {
    private array $items = [];
    public function offsetExists(mixed $offset): bool { return isset($this->items[$offset]); }
    public function offsetGet(mixed $offset): mixed { return $this->items[$offset] ?? throw new Exception("No $offset"); }
    public function offsetSet(mixed $offset, mixed $value): void { $this->items[$offset ?? '#' . count($this->items)] = $value; }
    public function offsetUnset(mixed $offset): void { unset($this->items[$offset]); }
    public function count(): int { return count($this->items); }
}
$overrides = [
    '' => '',
    'Get' => 'public function offsetGet($key): mixed { echo "get "; return parent::offsetGet($key) - 1; }',
    'Set' => 'public function offsetSet($key, $value): void { var_dump($key); parent::offsetSet($key, $value + 1); }',
    'Exists' => 'public function offsetExists($key): bool { echo "exists "; return parent::offsetExists($key); }',
    'Unset' => 'public function offsetUnset($key): void { echo "unset "; }',
    'Count' => 'public function count(): int { return -parent::count(); }',
];
$steps = [
    fn ($c) => [$c['one'], $c['zero'], $c[7], $c['7']],
    fn ($c) => $c['none'],
    fn ($c) => [isset($c['one']), isset($c['none']), empty($c['one']), empty($c['zero']), empty($c['none'])],
    fn ($c) => [$c['one'] ?? 'default', $c['none'] ?? 'default', isset($c['one'][0])],
    function ($c) { $c[] = 5; $c[null] = 6; $c->offsetSet(null, 7); return [$c['#3'], $c['#4'], $c['#5']]; },
    function ($c) { $c['one'] += 4; $c['new'] ??= 2; return [$c['one'], $c['new']]; },
    function ($c) { $c['one']++; return $c['one']; },
    function ($c) { unset($c['one'], $c['none']); return [count($c), $c->count(), isset($c['one'])]; },
    function ($c) { ['one' => $one] = $c; $key = 'zero'; $alias = &$key; return [$one, $c[$alias]]; },
];
foreach ($overrides as $name => $method) {
    if ($name !== '') {
        eval("class Dict$name extends Dict { $method } class Twin$name extends Twin { $method }");
    }
    $scripts = array_map(fn ($step) => function ($class) use ($step) {
        $c = new $class();
        [$c['one'], $c['zero'], $c[7]] = [1, 0, 7];
        return $step($c);
    }, $steps);
    show_differences($scripts, "Dict$name", "Twin$name");
}

show_all([
    'interfaces' => fn () => [new Dict() instanceof ArrayAccess, new Dict() instanceof Countable],
    'Rust overrides' => fn () => [(new Loud())['a'], count(new Loud())],
    'wrong key' => fn () => (new Dict())[1.5],
    'wrong element' => function () { $c = new Dict(); $c['a'] = 'text'; },
    'impossible keys' => fn () => [isset((new Squares())[-1]), isset((new Squares())['x']), (new Squares())['3']],
    'out of range' => fn () => (new Squares())[-1],
    'read-only' => function () { $c = new Squares(); $c[1] = 1; },
    'no append' => function () { $c = new Squares(); $c[] = 1; },
    'no unset' => function () { $c = new Squares(); unset($c[1]); },
    'contents' => function () { $c = new Dict(); $c['a'] = 1; print_r($c); return [(array) $c, $c, get_object_vars($c)]; },
    'panic' => function () { try { (new Dict())['panic']; } catch (Error $e) { return str_contains($e->getMessage(), 'no such luck'); } },
]);
?>
--EXPECT--
9 scripts compared
9 scripts compared
9 scripts compared
9 scripts compared
9 scripts compared
9 scripts compared
interfaces: [true,true]
Rust overrides: ["LOUD",99]
wrong key: TypeError: Offset of Dict must be of type string, float given
wrong element: TypeError: Element of Dict must be of type int, string given
impossible keys: [false,false,9]
out of range: ValueError: Offset of Squares must be between 0 and 4294967295
read-only: Error: Cannot modify an offset of Squares
no append: Error: [] operator not supported for Squares
no unset: Error: Cannot unset an offset of Squares
contents: Dict Object ( [a] => 1 ) [{"a":1},{"a":1},[]]
panic: true
