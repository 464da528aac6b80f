<?php
abstract class Shape implements Countable
{
    public function __construct(private string $unit) {}
    abstract protected function area(): float;
    abstract public static function kind(): string;
    final public function label(): string { return "{$this->area()} $this->unit"; }
    public static function inMetres(): static { return new static('m'); }
}

final class Square extends Shape
{
    private function __construct(private float $side) { parent::__construct('cm'); }
    public static function of(float $side): Square { return new self($side); }
    public function area(): float { return $this->side ** 2; }
    public static function kind(): string { return 'square'; }
    public function count(): int { return 4; }
}

class Account
{
    public readonly int $id;
    private string $pin = '1234';
    public string $owner = '';

    public function __construct(int $id, string $owner) { $this->id = $id; $this->owner = $owner; }
    public function renumber(int $id): void { $this->id = $id; }
    public function append(string $text): static { $this->owner .= $text; return $this; }
    public function replace(string $owner): static { $this->owner = $owner; return $this; }
    public function owner(): string { return $this->owner; }
}

if (PHP_VERSION_ID >= 80200) eval(<<<'PHP'
    readonly class Point { public function __construct(public int $x) {} }
    readonly class Origin extends Point {}
PHP);

if (PHP_VERSION_ID >= 80400) eval(<<<'PHP'
    class Gauge
    {
        const int LIMIT = 10;
        const LOOSE = 0;
        final const array LABELS = ['low'];
        public private(set) int $level = 0;
        public protected(set) array $notes = [];
        final public string $unit = 'bar';

        public function raise(): void { $this->level++; }
    }
PHP);
