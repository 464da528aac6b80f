--TEST--
Writing to a reference is an assignment
--FILE--
<?php
require __DIR__ . '/show.inc';
class Holder { public int $int = 1; public string $text = '5'; public ?object $object = null; }
function twin(mixed &$target, mixed $value): void { $target = $value; }
function outcome(callable $assign, string $property, mixed $value): array {
    $holder = new Holder;
    try { $assign($holder->$property, $value); } catch (TypeError $e) { return [$e->getMessage(), $holder]; }
    return [null, $holder];
}
$stringable = new class { function __toString(): string { return 'cast'; } };
foreach (['int', 'text', 'object'] as $property) {
    foreach ([2, '3', 4.0, 'x', null, true, [], $stringable] as $value) {
        [$ours, $theirs] = [outcome('sig_assign', $property, $value), outcome('twin', $property, $value)];
        if (var_export($ours, true) !== var_export($theirs, true)) var_dump($ours, $theirs);
    }
}
$holder = new Holder;
show(fn () => sig_increment($holder->text));
show(fn () => sig_out($holder->object));
show(eval('declare(strict_types=1); return fn () => sig_assign($holder->int, "2");'));

echo "an element that is a reference\n";
show(function () { $n = 1; $list = $copy = ['k' => &$n]; sig_insert($list, 'k', 2); $seen = $n++; return [$seen, $list, $copy]; });
show(function () { $n = 1; $list = ['k' => &$n]; unset($n); $copy = $list; sig_insert($list, 'k', 2); return [$list, $copy]; });
show(function () { $list = []; $list['k'] = &$list; sig_insert($list, 'k', 2); return $list; });
$list = ['k' => &$holder->int];
show(function () use (&$list, $holder) { sig_insert($list, 'k', '7'); return [$list, $holder->int]; });
show(fn () => sig_insert($list, 'k', 'x'));

echo "the old value's destructor sees the new one\n";
$holder->object = new class ($holder) {
    function __construct(private Holder $holder) {}
    function __destruct() { echo $this->holder->object::class, "\n"; throw new Exception('from the destructor'); }
};
show(fn () => sig_assign($holder->object, new stdClass));
?>
--EXPECT--
TypeError: sig_increment(): Argument #1 ($count) must be of type int, string given
TypeError: Cannot assign int to reference held by property Holder::$object of type ?object
TypeError: Cannot assign string to reference held by property Holder::$int of type int
an element that is a reference
[2,{"k":3},{"k":3}]
[{"k":2},{"k":1}]
2
[{"k":7},7]
TypeError: Cannot assign string to reference held by property Holder::$int of type int
the old value's destructor sees the new one
stdClass
Exception: from the destructor
