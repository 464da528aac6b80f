//! `Option` and `Result`.

use super::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Type, Value};

impl<'a, 'r, T: FromPhp<'a, 'r>> FromPhp<'a, 'r> for Option<T> {
    const TYPE: Type = T::TYPE.nullable();
    const OPTIONAL: bool = true;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        if value.is_null() {
            return Ok(None);
        }
        T::from_php(value, scope).map(Some).map_err(|error| error.expecting(&Self::TYPE))
    }
}

impl<'r, T: IntoPhp<'r>> IntoPhp<'r> for Option<T> {
    const TYPE: Type = T::TYPE.nullable();

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        match self {
            Some(value) => value.into_php(php),
            None => Ok(Value::null(php)),
        }
    }
}

impl<'r, T: IntoPhp<'r>, E: Into<Error>> IntoPhp<'r> for Result<T, E> {
    const TYPE: Type = T::TYPE;

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.map_err(E::into)?.into_php(php)
    }
}
