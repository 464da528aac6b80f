//! Serde's errors, worded as PHP words them.

use std::fmt::{self, Display};

use serde_core::de::{self, Expected, Unexpected};
use serde_core::ser;

use crate::convert::element::{missing, unexpected};
use crate::convert::scalar::out_of_range;
use crate::convert::text::not_utf8;
use crate::error::Error;
use crate::error::exceptions::TypeError;
use crate::value::{Key, Named};

/// An [`Error`] with the standard trait, which serde asks for and `Error` itself cannot have.
#[derive(Debug)]
pub(super) struct Failure(pub(super) Error);

pub(super) type Outcome<T> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(super) fn at<'k>(self, key: impl Into<Key<'k>>) -> Self {
        Self(self.0.at(key))
    }
}

impl From<Error> for Failure {
    #[inline]
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Failure {}

impl ser::Error for Failure {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::wrong_value(format!("cannot be converted: {message}")))
    }
}

impl de::Error for Failure {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::wrong_value(format!("is not valid: {message}")))
    }

    #[cold]
    fn invalid_type(given: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let ty = php_type(&expected);
        if is_broken_text(given) && ty.is_none_or(|ty| ty == "string") {
            return Self(not_utf8());
        }
        let expected = ty.map_or(expected, |ty| format!("of type {ty}"));
        let given = match given {
            Unexpected::Unit => "null",
            Unexpected::Bool(_) => "bool",
            Unexpected::Signed(_) | Unexpected::Unsigned(_) => "int",
            Unexpected::Float(_) => "float",
            Unexpected::Char(_) | Unexpected::Str(_) | Unexpected::Bytes(_) => "string",
            Unexpected::Seq | Unexpected::Map => "array",
            other => &other.to_string(),
        };
        Self(Error::unmet(TypeError::CLASS, format!("must be {expected}, {given} given")))
    }

    #[cold]
    fn invalid_value(given: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        Self(match (range(&expected), given) {
            (Some((min, max)), Unexpected::Signed(_) | Unexpected::Unsigned(_)) => out_of_range(min, max),
            _ if is_broken_text(given) && php_type(&expected) == Some("string") => not_utf8(),
            _ => Error::wrong_value(format!("must be {expected}, {given} given")),
        })
    }

    #[cold]
    fn invalid_length(len: usize, expected: &dyn Expected) -> Self {
        Self(Error::wrong_value(format!("must be {expected}, but its length is {len}")))
    }

    #[cold]
    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(crate::convert::union::not_among(expected.iter().map(|name| format!("{name:?}")).collect()))
    }

    #[cold]
    fn unknown_field(field: &str, _: &'static [&'static str]) -> Self {
        Self(unexpected(field.into()))
    }

    #[cold]
    fn missing_field(field: &'static str) -> Self {
        Self(missing(field.into()))
    }
}

/// A type that does not say what it expects is offered such a string as bytes.
fn is_broken_text(given: Unexpected<'_>) -> bool {
    matches!(given, Unexpected::Bytes(bytes) if str::from_utf8(bytes).is_err())
}

/// PHP's name for what serde's own visitors expect. They word the errors where serde buffers the value.
fn php_type(expected: &str) -> Option<&'static str> {
    Some(match expected {
        "unit" => "null",
        "a boolean" => "bool",
        "f32" | "f64" => "float",
        "a string" | "a borrowed string" | "a character" => "string",
        "a sequence" | "a map" => "array",
        _ if expected.starts_with("struct ") || expected.starts_with("a tuple of size ") => "array",
        _ => return range(expected).map(|_| "int"),
    })
}

/// The bounds of the integer type with this name.
fn range(name: &str) -> Option<(i128, u128)> {
    macro_rules! ranges {
        ($($ty:ident)*) => {
            match name {
                $(stringify!($ty) => Some(($ty::MIN as i128, $ty::MAX as u128)),)*
                _ => None,
            }
        };
    }
    ranges!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize)
}
