use howdah::prelude::*;

#[php_interface]
pub trait Coloured {
    #[allow(dead_code)]
    const PALETTE: i64 = 2;

    fn colour(&self) -> &'static str;
}

#[php_enum(implements = Coloured)]
#[derive(Clone, Copy, PartialEq)]
pub enum Suit {
    #[php(value = "H")]
    Hearts,
    #[cfg(any())]
    Stars,
    #[php(value = "S")]
    Spades,
    #[php(name = "Clubs")]
    Clover,
}

#[php_impl]
impl Suit {
    const WILD: Self = Self::Spades;
    const BLACK: [Self; 2] = [Self::Spades, Self::Clover];

    fn next(self) -> Self {
        match self {
            Self::Hearts => Self::Spades,
            Self::Spades => Self::Clover,
            Self::Clover => Self::Hearts,
        }
    }

    fn pick(#[php(default = Suit::Clover)] suit: Self, other: Option<Self>) -> Self {
        other.unwrap_or(suit)
    }
}

#[php_impl]
impl Coloured for Suit {
    fn colour(&self) -> &'static str {
        if *self == Self::Hearts { "red" } else { "black" }
    }
}

#[php_enum]
pub enum Level {
    Low = -1,
    Middle,
    High = 10,
}

#[php_impl]
impl Level {
    fn of(direction: Direction) -> Option<Self> {
        matches!(direction, Direction::Up).then_some(Self::High)
    }
}

#[php_enum]
pub enum Direction {
    Up,
    Down,
}

#[php_enum]
pub enum Nothing {}

#[php_class]
pub struct Card {
    #[php_prop(default = Suit::Hearts)]
    suit: Prop<Suit>,
    #[php_prop(static, default = Suit::Spades)]
    trump: Prop<Suit>,
}

#[php_impl]
impl Card {
    fn turn(&self, php: Php<'_>) -> Result<Suit> {
        self.suit.update(|suit| suit.next())?;
        Self::trump(php).get()
    }
}

#[php_class(extends = Card, final)]
pub struct Joker;

#[php_impl]
impl Joker {
    const FACING: Direction = Direction::Down;
}

#[php_const]
const START: Direction = Direction::Up;
