//! Serde's errors, worded as PHP words them.

use std::fmt::{self, Display};

use serde_core::de::{self, Expected, Unexpected};
use serde_core::ser;

use crate::convert::element::{missing, unexpected};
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
        Self(Error::wrong_value(format!("must be {expected}, {given} given")))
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
