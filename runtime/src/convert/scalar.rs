//! Integers, floats, booleans and `()`.

use std::fmt::Display;
use std::num::NonZero;

use super::{FromPhp, IntoPhp, IsByte, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Key, Type, Value};

macro_rules! integers {
    ($($integer:ty $(= $byte:expr)?),*) => {$(
        impl<'a, 'r> FromPhp<'a, 'r> for $integer {
            const TYPE: Type = Type::INT;
            $(const BYTE: Option<IsByte<Self>> = $byte;)?

            #[inline(always)]
            fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
                let number = value.as_int().ok_or_else(|| Error::wrong_type(&Type::INT, value))?;
                Self::try_from(number).map_err(|_| out_of_range(Self::MIN as i128, Self::MAX as u128))
            }

            borrows_nothing!();

            #[inline]
            fn from_key(key: Key<'a>, scope: &'a Scope<'r>) -> Result<Self> {
                key.to_value(scope.php()).to()
            }
        }

        impl<'r> IntoPhp<'r> for $integer {
            const TYPE: Type = Type::INT;
            $(const BYTE: Option<IsByte<Self>> = $byte;)?

            #[inline(always)]
            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                Ok(Value::int(php, i64::try_from(self).map_err(|_| too_large(&self))?))
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8 = IsByte::PROOF, u16, u32, u64, u128, usize);

#[cold]
pub(super) fn out_of_range(min: i128, max: u128) -> Error {
    Error::wrong_value(if max >= i64::MAX as u128 {
        format!("must be greater than or equal to {min}")
    } else {
        format!("must be between {min} and {max}")
    })
}

#[cold]
fn too_large(number: &dyn Display) -> Error {
    Error::wrong_value(format!("must fit in a PHP int, {number} given"))
}

impl<'a, 'r> FromPhp<'a, 'r> for f64 {
    const TYPE: Type = Type::FLOAT;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        let number = value.as_float().or_else(|| value.as_int().map(|number| number as f64));
        number.ok_or_else(|| Error::wrong_type(&Type::FLOAT, value))
    }

    borrows_nothing!();
}

/// Rounds to the nearest `f32`. A finite number that would become infinite is a `ValueError`.
impl<'a, 'r> FromPhp<'a, 'r> for f32 {
    const TYPE: Type = Type::FLOAT;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        let wide = f64::from_php(value, scope)?;
        if wide.is_finite() && (wide as f32).is_infinite() {
            return Err(Error::wrong_value("must fit in a 32-bit float"));
        }
        Ok(wide as f32)
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for bool {
    const TYPE: Type = Type::BOOL;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        value.as_bool().ok_or_else(|| Error::wrong_type(&Type::BOOL, value))
    }

    borrows_nothing!();
}

/// Accepts anything and ignores it, for calls whose result does not matter.
impl<'a, 'r> FromPhp<'a, 'r> for () {
    const TYPE: Type = Type::MIXED;

    #[inline(always)]
    fn from_php(_: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        Ok(())
    }
}

into_php! {
    f64: FLOAT = |php, number| Value::float(php, number);
    f32: FLOAT = |php, number| Value::float(php, number.into());
    bool: BOOL = |php, truth| Value::bool(php, truth);
    (): VOID = |php, ()| Value::null(php);
}

macro_rules! non_zero {
    ($($integer:ty),*) => {$(
        impl<'a, 'r> FromPhp<'a, 'r> for NonZero<$integer> {
            const TYPE: Type = Type::INT;

            #[inline]
            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                if <$integer>::MIN == 0 && value.as_int().is_some_and(|number| number <= 0) {
                    return Err(Error::wrong_value("must be greater than 0"));
                }
                Self::new(<$integer>::from_php(value, scope)?).ok_or_else(|| Error::wrong_value("must not be 0"))
            }
        }

        forward!(NonZero<$integer> => $integer, NonZero::get);
        forward!(&$integer => $integer, Clone::clone);
    )*};
}

macro_rules! forward {
    ($ty:ty => $plain:ty, $get:expr) => {
        impl<'r> IntoPhp<'r> for $ty {
            const TYPE: Type = <$plain as IntoPhp>::TYPE;

            #[inline(always)]
            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                <$plain>::into_php($get(self), php)
            }
        }
    };
}

non_zero!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
forward!(&f64 => f64, Clone::clone);
forward!(&f32 => f32, Clone::clone);
forward!(&bool => bool, Clone::clone);
