use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use howdah::Pow;
use howdah::exceptions::DivisionByZeroError;
use howdah::prelude::*;

/// An int, so that PHP's own is its twin.
#[php_class(
    traits(Clone, PartialOrd, From<i64>, Into<i64>, Into<bool>),
    traits(Add, Sub, Mul, Div, Rem, Pow, Shl, Shr, BitAnd, BitOr, BitXor, Neg, Not)
)]
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Whole(i64);

#[php_impl]
impl Whole {
    #[php_method(ctor)]
    fn new(value: i64) -> Self {
        Self(value)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident,)*) => {$(
        impl $name for Whole {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Rem rem, Shl shl, Shr shr, BitAnd bitand, BitOr bitor, BitXor bitxor,);

impl Div for Whole {
    type Output = Result<Self>;

    fn div(self, other: Self) -> Result<Self> {
        self.0
            .checked_div(other.0)
            .map(Self)
            .ok_or_else(|| Error::new::<DivisionByZeroError>("Division by zero"))
    }
}

impl Pow for Whole {
    type Output = Self;

    fn pow(self, exponent: Self) -> Self {
        Self(self.0.pow(exponent.0 as u32))
    }
}

impl Neg for Whole {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Not for Whole {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<i64> for Whole {
    fn from(value: i64) -> Self {
        Self(value)
    }
}

impl From<&Whole> for i64 {
    fn from(whole: &Whole) -> Self {
        whole.0
    }
}

impl From<&Whole> for bool {
    fn from(whole: &Whole) -> Self {
        whole.0 != 0
    }
}

/// No state and no `Clone`, and operands of other types.
#[php_class(traits(&Self: Add, &Self: Mul<f64>, f64: Mul<&Self>, &Self: Div, &Self: Sub<Callable<'_>>, PartialOrd<f64>))]
struct Length {
    #[php_prop]
    metres: Prop<f64>,
}

#[php_impl]
impl Length {
    #[php_method(ctor)]
    fn new(metres: f64) -> Self {
        Self { metres: metres.into() }
    }
}

impl Add for &Length {
    type Output = Result<Length>;

    fn add(self, other: Self) -> Result<Length> {
        Ok(Length::new(self.metres.get()? + other.metres.get()?))
    }
}

impl Mul<f64> for &Length {
    type Output = Result<Length>;

    fn mul(self, factor: f64) -> Result<Length> {
        Ok(Length::new(self.metres.get()? * factor))
    }
}

impl Mul<&Length> for f64 {
    type Output = Result<Length>;

    fn mul(self, length: &Length) -> Result<Length> {
        length * self
    }
}

impl Div for &Length {
    type Output = Result<f64>;

    fn div(self, other: Self) -> Result<f64> {
        Ok(self.metres.get()? / other.metres.get()?)
    }
}

/// Runs PHP code in the middle of an operator.
impl Sub<Callable<'_>> for &Length {
    type Output = Result<f64>;

    fn sub(self, amount: Callable<'_>) -> Result<f64> {
        let amount: f64 = amount.call(())?;
        Ok(self.metres.get()? - amount)
    }
}

impl PartialEq<f64> for Length {
    fn eq(&self, other: &f64) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd<f64> for Length {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.metres.get().ok()?.partial_cmp(other)
    }
}

/// A cast and no operators.
#[php_class(traits(Default, Into<f64>))]
#[derive(Default)]
struct Half;

impl From<&Half> for f64 {
    fn from(_: &Half) -> Self {
        0.5
    }
}
