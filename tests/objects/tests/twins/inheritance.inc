<?php
interface HasName { public function name(): string; }

interface Pet extends HasName
{
    const LIVES = 1;
    public function rename(string $name): static;
}

class Animal implements Pet
{
    const SOUND = '...';
    final const KINGDOM = 'Animalia';
    protected int $legs = 4;
    private string $secret = 'animal';
    protected string $name;

    public function __construct(string $name) { $this->name = $name; }

    public static function named(string $name): static
    {
        $animal = (new ReflectionClass(static::class))->newInstanceWithoutConstructor();
        $animal->name = $name;
        return $animal;
    }

    public function describe(): string { return "$this->name on $this->legs legs, $this->secret"; }
    public function same(): static { return $this; }
    public function offspring(): Animal { return new self("$this->name junior"); }
    public function toy(): Toy { return new Toy; }
    public function name(): string { return $this->name; }
    public function rename(string $name): static { $this->name = $name; return $this; }
}

class Toy {}
class Bone extends Toy {}

class Dog extends Animal
{
    const SOUND = 'woof';
    public int $legs = 3;
    private string $secret = 'dog';
    private array $tricks = [];

    public function learn(string $trick): static { $this->tricks[] = $trick; return $this; }
    public function knight(): void { $this->name = "Sir $this->name"; }
    public function describe(): string { return parent::describe() . ", $this->secret: " . implode(' ', $this->tricks); }
    public function offspring(): Dog { return new self('puppy'); }
    public function toy(): Bone { return new Bone; }
}

class Poodle extends Dog {}

final class ShowPoodle extends Poodle
{
    public function __construct(private int $prizes) { parent::__construct('Champion'); }
    public function prizes(): int { return $this->prizes; }
}

function introduce(Animal ...$animals): string
{
    return implode(', ', array_map(fn($animal) => $animal->name(), $animals));
}
