//! Types that stand around another: `Option`, `Result`, smart pointers, and unions with `false`.

use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use super::{Depth, FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Type, Value};

impl<'a, 'r, T: FromPhp<'a, 'r>> FromPhp<'a, 'r> for Option<T> {
    const TYPE: Type = T::TYPE.nullable();
    const OPTIONAL: bool = true;
    const FROM_TEXT: Option<fn(&'a str) -> Self> = match T::FROM_TEXT {
        Some(_) => Some(|text| T::FROM_TEXT.map(|from_text| from_text(text))),
        None => None,
    };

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

    nested!(|this, php, depth| match this {
        Some(value) => value.into_php_at(php, depth),
        None => Ok(Value::null(php)),
    });
}

impl<'r, T: IntoPhp<'r> + Clone> IntoPhp<'r> for &Option<T> {
    const TYPE: Type = T::TYPE.nullable();

    nested!(|this, php, depth| match this {
        Some(value) => value.clone_into_php(php, depth),
        None => Ok(Value::null(php)),
    });
}

/// `Into<Error>`, under a name that can explain itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be thrown: implement `std::error::Error` for it, or return `howdah::Result<T>`",
    label = "not an error"
)]
pub trait Throwable: Into<Error> {}

#[diagnostic::do_not_recommend]
impl<E: Into<Error>> Throwable for E {}

impl<'r, T: IntoPhp<'r>, E: Throwable> IntoPhp<'r> for Result<T, E> {
    const TYPE: Type = T::TYPE;

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.map_err(E::into)?.into_php(php)
    }

    #[inline(always)]
    fn into_php_at(self, php: Php<'r>, depth: Depth) -> Result<Value<'r>> {
        self.map_err(E::into)?.into_php_at(php, depth)
    }
}

/// `never`: a function that returns `Result<Infallible>` always throws. `-> !` is converted as this type.
impl<'r> IntoPhp<'r> for Infallible {
    const TYPE: Type = Type::NEVER;

    fn into_php(self, _: Php<'r>) -> Result<Value<'r>> {
        match self {}
    }
}

/// `T|false`, which PHP's older functions return where Rust has `Option`. `None` is `false`.
///
/// ```no_run
/// use howdah::OrFalse;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn position(haystack: &str, needle: &str) -> OrFalse<usize> {
///     haystack.find(needle).into()
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrFalse<T>(pub Option<T>);

impl<T> From<Option<T>> for OrFalse<T> {
    fn from(option: Option<T>) -> Self {
        Self(option)
    }
}

impl<'a, 'r, T: FromPhp<'a, 'r>> FromPhp<'a, 'r> for OrFalse<T> {
    const TYPE: Type = Type::union(&[T::TYPE, Type::FALSE]);

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        if value.as_bool() == Some(false) {
            return Ok(Self(None));
        }
        T::from_php(value, scope).map(|value| Self(Some(value))).map_err(|error| error.expecting(&Self::TYPE))
    }
}

impl<'r, T: IntoPhp<'r>> IntoPhp<'r> for OrFalse<T> {
    const TYPE: Type = Type::union(&[T::TYPE, Type::FALSE]);

    nested!(|this, php, depth| match this.0 {
        Some(value) => value.into_php_at(php, depth),
        None => Ok(Value::bool(php, false)),
    });
}

macro_rules! pointers {
    ($($pointer:ident $(: $bound:ident)? => $unwrap:expr;)*) => {$(
        impl<'a, 'r, T: FromPhp<'a, 'r>> FromPhp<'a, 'r> for $pointer<T> {
            const TYPE: Type = T::TYPE;

            #[inline]
            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                T::from_php(value, scope).map(Self::new)
            }
        }

        impl<'r, T: IntoPhp<'r> $(+ $bound)?> IntoPhp<'r> for $pointer<T> {
            const TYPE: Type = T::TYPE;

            nested!(|this, php, depth| T::into_php_at($unwrap(this), php, depth));
        }
    )*};
}

pointers! {
    Box => |boxed: Self| *boxed;
    Rc: Clone => Rc::unwrap_or_clone;
    Arc: Clone => Arc::unwrap_or_clone;
}
