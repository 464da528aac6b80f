<?php
// A script to profile: recursion, methods, built-ins, generators and exceptions.
declare(strict_types=1);

function fibonacci(int $n): int
{
    return $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2);
}

function words(int $count): Generator
{
    for ($i = 0; $i < $count; $i++) {
        yield base_convert((string) ($i * 7919 % 5003), 10, 36);
    }
}

final class Tally
{
    /** @var array<string, int> */
    public array $counts = [];

    public function add(string $word): void
    {
        if (str_ends_with($word, 'z')) {
            throw new InvalidArgumentException($word);
        }
        $key = strtoupper($word);
        $this->counts[$key] = ($this->counts[$key] ?? 0) + 1;
    }
}

$tally = new Tally();
foreach (words(100_000) as $word) {
    try {
        $tally->add($word);
    } catch (InvalidArgumentException) {
        continue;
    }
}
uasort($tally->counts, fn (int $a, int $b): int => $b <=> $a);
echo fibonacci(26), ' ', count($tally->counts), "\n";
