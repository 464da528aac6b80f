<?php
enum Level: int { case Low = -1; case High = 10; }

#[Attribute(Attribute::TARGET_CLASS | Attribute::TARGET_METHOD | Attribute::TARGET_FUNCTION | Attribute::IS_REPEATABLE)]
final class Route
{
    public function __construct(private string $path, private Level $level = Level::Low) {}
    public function summary(): array { return [$this->path, $this->level]; }
}

#[Attribute(Attribute::TARGET_ALL)]
class Marker {}

#[Route('/a'), Route('/b', level: Level::High), App\Tags(['x', 'y'], limit: -2)]
class Controller
{
    #[Marker] const VERSION = 1;
    #[Marker] public int $hits = 0;

    #[Route('/show')]
    public function show(int $page, #[Marker] int $id): int { return $page + $id; }
}

#[Route('/ping')]
function ping(#[App\Tags(name: 'host')] string $host): string { return $host; }

#[Marker] interface Marked {}
#[Marker] enum Mark { #[App\Tags([Level::Low])] case Tick; }
#[AllowDynamicProperties] class Bag {}
