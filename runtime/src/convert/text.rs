//! Text and bytes.

use super::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Literal, Str, Type, Value};

impl<'a, 'r> FromPhp<'a, 'r> for &'a [u8] {
    const TYPE: Type = Type::STRING;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        <&Str>::from_php(value, scope).map(Str::as_bytes)
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for &'a str {
    const TYPE: Type = Type::STRING;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        <&Str>::from_php(value, scope)?.to_str().ok_or_else(|| Error::wrong_value("must be valid UTF-8"))
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for String {
    const TYPE: Type = Type::STRING;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        <&str>::from_php(value, scope).map(str::to_owned)
    }
}

macro_rules! copied_into_php {
    ($($ty:ty),*) => {$(
        impl<'r> IntoPhp<'r> for $ty {
            const TYPE: Type = Type::STRING;

            #[inline]
            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                Ok(Str::new(php, self).into())
            }
        }
    )*};
}

copied_into_php!(&str, String, &String, &[u8]);

impl<'r> IntoPhp<'r> for Literal {
    const TYPE: Type = Type::STRING;

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Ok(self.to_php(php).into())
    }
}
