--TEST--
A parameter of an interface takes objects written in PHP and in Rust
--FILE--
<?php
require __DIR__ . '/twin.inc';

class Disc implements Shape { function area(): float { return 3; } }
class Doubled extends Square { function area(): float { return 2 * parent::area(); } }
class Cube implements Solid
{
    function __construct(private ?Throwable $failure = null) {}
    function area(): float { return 6; }
    function displayName(): string { return $this->failure ? throw $this->failure : 'cube'; }
    function grow(float $factor, &$total): void { $total = 6 * $factor; }
    function pick(int $first, string ...$rest): mixed { return [$first, $rest]; }
    function copy(array $items): array { return [...$items, 'copied']; }
    static function unit(): Solid { return new self; }
}

echo implode(', ', array_map(fn ($p) => $p->getType(), (new ReflectionFunction('area_of'))->getParameters())), ' -> ',
    (new ReflectionFunction('larger'))->getReturnType(), "\n";
show(fn () => [area_of(new Disc), area_of(new Square(2)), area_of(new Doubled(2), new Cube)]);
show(fn () => area_of(new stdClass));
show(fn () => area_of(new Disc, 1));
show(fn () => name_of(new Disc));
show(fn () => larger(new Disc, $square = new Square(2)) === $square);
show(fn () => name_of(new Cube));
show(fn () => [exercise(new Cube, $total), $total]);
show(fn () => (new Frame(new Disc))->area());
show(fn () => is_latest(new class implements Versioned { function version(): int { return self::LATEST; } }));
show(fn () => [interface_exists('Release'), interface_exists('OneWay'), interface_exists('DynVersioned')]);

// A method that returns no Result unwinds with the exception.
$failure = new RuntimeException;
try {
    name_of(new Cube($failure));
} catch (Throwable $e) {
    var_dump($e === $failure);
}
name_of(new class extends Cube { function displayName(): string { exit("exit passes too\n"); } });
echo "not reached\n";
?>
--EXPECT--
Shape, ?Shape -> Shape
[3.0,4.0,14.0]
TypeError: area_of(): Argument #1 ($shape) must be of type Shape, stdClass given
TypeError: area_of(): Argument #2 ($other) must be of type ?Shape, int given
TypeError: name_of(): Argument #1 ($solid) must be of type Solid, Disc given
true
"cube of 6"
[[[1,["a","b"]],"copied"],12.0]
3.0
true
[true,true,false]
bool(true)
exit passes too
