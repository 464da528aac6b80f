<?php
/** The name of a class with hooks that is like Gauge, where PHP has hooks. */
function twin(): ?string
{
    if (PHP_VERSION_ID < 80400) {
        return null;
    }
    eval(<<<'PHP'
        class Meter {
            public string $unit = 'kPa';
            public int $level { get => $this->field('level'); set { $this->field('level', $value); } }
            public string $name { get => $this->field('name'); set { $this->field('name', $value); } }
            public array $tags { get => $this->field('tags'); set { $this->field('tags', $value); } }
            public ?object $peer { get => $this->field('peer'); set { $this->field('peer', $value); } }
            public int $serial { get => 7; }
            protected float $guarded { get => $this->field('guarded'); set { $this->field('guarded', $value); } }
            private bool $hidden { get => true; set {} }
            public int $doubleLevel { get => $this->level * 2; set { $this->level = intdiv($value, 2); } }
            public string $reset { set { $this->name = $value; } }
            public protected(set) int $limit { get => $this->field('limit'); set { $this->field('limit', $value); } }

            private function field(string $name, mixed ...$value): mixed {
                static $fields = new WeakMap();
                $fields[$this] ??= ['level' => 1, 'name' => 'a', 'tags' => [], 'peer' => null, 'guarded' => 0.5, 'limit' => 9];
                return $value ? $fields[$this][$name] = $value[0] : $fields[$this][$name];
            }
        }
        PHP);
    return 'Meter';
}
