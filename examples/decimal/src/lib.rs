//! Exact decimal numbers, from the `rust_decimal` crate, with PHP's own operators.
//!
//! ```php
//! $total = new Decimal('19.99') * 3 + '0.03';
//! echo ($total / 7)->round(2, Rounding::HalfEven); // 8.57
//! ```

#![forbid(unsafe_code)]

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use howdah::exceptions::{ArithmeticError, InvalidArgumentException};
use howdah::prelude::*;
use rust_decimal::RoundingStrategy;
use rust_decimal::prelude::ToPrimitive;
use serde::{Deserialize, Serialize};

#[php_module(name = "decimal")]
struct DecimalModule;

/// A number of up to 28 significant digits. It never changes. An operand may also be an int or a numeric
/// string of up to 100 bytes, but not a float, which is not exact. Nothing else is equal to it, less or greater.
#[php_class(
    namespace = "Decimal",
    final,
    traits(Clone, PartialOrd, Display, Debug, Serialize, Deserialize, JsonSerializable),
    traits(Add, Sub, Mul, Div, Rem, Neg, From<i64>, TryFrom<&str>),
    traits(TryInto<i64>, Into<f64>, Into<bool>)
)]
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Decimal(rust_decimal::Decimal);

/// Which way `Decimal::round` goes.
#[php_enum(namespace = "Decimal")]
enum Rounding {
    HalfUp,
    HalfDown,
    HalfEven,
    TowardsZero,
    AwayFromZero,
    Floor,
    Ceiling,
}

/// A string is not a decimal number, or has more digits than one can hold.
#[php_class(namespace = "Decimal", extends = InvalidArgumentException)]
struct ParseException;

/// A result is too large.
#[php_class(namespace = "Decimal", extends = ArithmeticError)]
struct OverflowError;

#[derive(Debug, thiserror::Error, Throws)]
enum Fault {
    #[error("{0:?} is not a decimal number of at most 28 digits")]
    #[php(class = ParseException)]
    Parse(String),
    #[error("A decimal number has at most {LONGEST_TEXT} bytes, {0} given")]
    #[php(class = ParseException)]
    TooLong(usize),
    #[error("The float {0:?} may not be exact: pass a string or an int")]
    #[php(class = howdah::exceptions::TypeError)]
    Inexact(f64),
    #[error("The result is out of range")]
    #[php(class = OverflowError)]
    Overflow,
    #[error("Division by zero")]
    #[php(class = howdah::exceptions::DivisionByZeroError)]
    DivisionByZero,
}

/// `rust_decimal` recurses for each byte that it parses, leading zeros included.
const LONGEST_TEXT: usize = 100;

/// `float` is declared so that it can be refused. Otherwise PHP would turn `19.99` into `19`.
#[derive(FromPhp)]
enum Number {
    Int(i64),
    Float(f64),
    Text(String),
}

#[php_impl]
impl Decimal {
    /// A float throws `TypeError`.
    #[php_method(ctor)]
    fn new(value: Number) -> Result<Self, Fault> {
        match value {
            Number::Int(int) => Ok(int.into()),
            Number::Float(float) => Err(Fault::Inexact(float)),
            Number::Text(text) => text.try_into(),
        }
    }

    /// The number of digits after the point.
    #[php_method(getter)]
    fn scale(&self) -> u32 {
        self.0.scale()
    }

    /// The number with at most `places` digits after the point.
    fn round(
        &self,
        #[php(default = 0)] places: u32,
        #[php(default = Rounding::HalfUp)] mode: Rounding,
    ) -> Self {
        let strategy = match mode {
            Rounding::HalfUp => RoundingStrategy::MidpointAwayFromZero,
            Rounding::HalfDown => RoundingStrategy::MidpointTowardZero,
            Rounding::HalfEven => RoundingStrategy::MidpointNearestEven,
            Rounding::TowardsZero => RoundingStrategy::ToZero,
            Rounding::AwayFromZero => RoundingStrategy::AwayFromZero,
            Rounding::Floor => RoundingStrategy::ToNegativeInfinity,
            Rounding::Ceiling => RoundingStrategy::ToPositiveInfinity,
        };
        Self::unsigned_if_zero(self.0.round_dp_with_strategy(places, strategy))
    }

    fn abs(&self) -> Self {
        Self(self.0.abs())
    }
}

impl Decimal {
    fn unsigned_if_zero(number: rust_decimal::Decimal) -> Self {
        Self(if number.is_zero() { number.abs() } else { number })
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $checked:ident,)*) => {$(
        impl $name for Decimal {
            type Output = Result<Self, Fault>;

            fn $method(self, other: Self) -> Self::Output {
                let fault = || if other.0.is_zero() { Fault::DivisionByZero } else { Fault::Overflow };
                self.0.$checked(other.0).map(Self::unsigned_if_zero).ok_or_else(fault)
            }
        }
    )*};
}

operators!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul, Div div checked_div, Rem rem checked_rem,);

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self::unsigned_if_zero(-self.0)
    }
}

impl From<i64> for Decimal {
    fn from(int: i64) -> Self {
        Self(int.into())
    }
}

impl TryFrom<&str> for Decimal {
    type Error = Fault;

    fn try_from(text: &str) -> Result<Self, Fault> {
        if text.len() > LONGEST_TEXT {
            return Err(Fault::TooLong(text.len()));
        }
        let number = rust_decimal::Decimal::from_str_exact(text);
        number.map(Self::unsigned_if_zero).map_err(|_| Fault::Parse(text.chars().take(40).collect()))
    }
}

impl TryFrom<String> for Decimal {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        text.as_str().try_into()
    }
}

impl From<Decimal> for String {
    fn from(decimal: Decimal) -> Self {
        decimal.to_string()
    }
}

impl TryFrom<&Decimal> for i64 {
    type Error = Fault;

    fn try_from(decimal: &Decimal) -> Result<Self, Fault> {
        decimal.0.to_i64().ok_or(Fault::Overflow)
    }
}

/// Parsing the digits gives the nearest float, which arithmetic on them may not.
impl From<&Decimal> for f64 {
    fn from(decimal: &Decimal) -> Self {
        decimal.to_string().parse().unwrap_or(Self::NAN)
    }
}

impl From<&Decimal> for bool {
    fn from(decimal: &Decimal) -> Self {
        !decimal.0.is_zero()
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decimal").field("value", &self.to_string()).finish()
    }
}
