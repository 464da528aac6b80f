//! Exceptions as values.

use super::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::exceptions::Throwable;
use crate::error::throw::set_property;
use crate::error::{Error, Result};
use crate::value::{Literal, Named, Type, Value};

const THROWABLE: Type = Type::class(&Throwable::CLASS);

impl<'a, 'r> FromPhp<'a, 'r> for Error {
    const TYPE: Type = THROWABLE;

    #[inline]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        let exception = value.as_object().filter(|object| object.is::<Throwable>());
        exception.cloned().map(Self::thrown).ok_or_else(|| Self::wrong_type(&THROWABLE, value))
    }
}

/// The exception object, which is not thrown.
impl<'r> IntoPhp<'r> for Error {
    const TYPE: Type = THROWABLE;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.into_object(php).map(Value::from)
    }
}

impl Error {
    /// Sets a property that the exception's class declares, whatever its visibility.
    #[must_use]
    pub fn with_property<T>(self, name: Literal, value: T) -> Self
    where
        T: for<'r> IntoPhp<'r> + Clone + Send + Sync + 'static,
    {
        self.with_edit(move |exception| {
            set_property(exception, name, value.clone().into_php(exception.php())?)
        })
    }
}
