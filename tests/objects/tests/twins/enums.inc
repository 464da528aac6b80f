<?php
interface Coloured
{
    const PALETTE = 2;
    public function colour(): string;
}

enum Suit: string implements Coloured
{
    case Hearts = 'H';
    case Spades = 'S';
    case Clubs = 'Clubs';
    const WILD = self::Spades;
    const BLACK = [self::Spades, self::Clubs];

    public function next(): Suit { return self::cases()[(array_search($this, self::cases()) + 1) % 3]; }
    public static function pick(Suit $suit = Suit::Clubs, ?Suit $other = null): Suit { return $other ?? $suit; }
    public function colour(): string { return $this === self::Hearts ? 'red' : 'black'; }
}

enum Level: int
{
    case Low = -1;
    case Middle = 0;
    case High = 10;

    public static function of(Direction $direction): ?Level { return $direction === Direction::Up ? self::High : null; }
}

enum Direction { case Up; case Down; }
enum Nothing {}

class Card
{
    public Suit $suit = Suit::Hearts;
    public static Suit $trump = Suit::Spades;

    public function turn(): Suit { $this->suit = $this->suit->next(); return self::$trump; }
}

final class Joker extends Card { const FACING = Direction::Down; }
const START = Direction::Up;
