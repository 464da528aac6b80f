--TEST--
Enums behave as those written in PHP
--FILE--
<?php
require __DIR__ . '/run.inc';
compare('enums', <<<'PHP'
    Level::of(Direction::Up) === Level::High
    [Level::of(Direction::Down), Suit::pick(), Suit::pick(other: Suit::Hearts), Suit::pick(Suit::Spades)]
    [Suit::cases(), Level::cases(), Direction::cases(), Nothing::cases()]
    array_map(fn($suit) => [$suit->name, $suit->value, $suit->next(), $suit->colour()], Suit::cases())
    [Suit::from('H'), Suit::tryFrom('Hearts'), Level::from(0), Level::from('-1'), Level::tryFrom(3)]
    Suit::from('X')
    Direction::from(1)
    [Suit::WILD === Suit::Spades, Suit::BLACK, Suit::PALETTE, Joker::FACING, START, constant('Suit::Clubs')]
    [Suit::Hearts instanceof Coloured, Suit::Hearts instanceof BackedEnum, Direction::Up instanceof BackedEnum]
    [Suit::Hearts == Suit::Spades, Level::Low < Level::High, match (Suit::Hearts->next()) { Suit::Spades => 1 }]
    var_dump(Suit::Hearts); print_r(Level::Low); print_r(Direction::Up);
    [serialize(Suit::Clubs), unserialize(serialize(Suit::Clubs))->next(), json_encode([Suit::Hearts, Level::Low])]
    json_encode(Direction::Up, JSON_THROW_ON_ERROR)
    new Suit
    clone Suit::Hearts
    $case = Suit::Hearts; $case->name = 'x';
    $case->extra = 1;
    $map = new WeakMap; $map[$case] = 1; return $map[Suit::Clubs->next()];
    $enum = new ReflectionEnum('Suit'); return [(string) $enum->getBackingType(), $enum->isFinal(), $enum->getConstants()];
    [$enum->getCase('Spades')->getBackingValue(), $enum->hasCase('WILD'), enum_exists('Level')]
    (new ReflectionParameter(['Suit', 'pick'], 0))->getDefaultValue()
    $card = new Card; return [$card->suit, $card->turn(), $card->suit, clone $card, new Card, new Joker];
    Card::$trump = Suit::Clubs; return [$card->turn(), Joker::$trump];
    [get_class_vars('Joker'), (new ReflectionProperty('Card', 'suit'))->getDefaultValue()]
    class Ace extends Card {} return [new Ace, (new Ace)->turn(), unserialize('O:4:"Card":0:{}')];
    for ($i = 0; $i < 100; $i++) new Card; return Suit::Hearts->next();
    $card->suit = 'H';
PHP);
show(<<<'PHP'
    Level::of(Suit::Hearts)
    Suit::pick('H')
PHP);
?>
--EXPECT--
compared
TypeError: Level::of(): Argument #1 ($direction) must be of type Direction, Suit given
TypeError: Suit::pick(): Argument #1 ($suit) must be of type Suit, string given
