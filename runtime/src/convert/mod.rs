//! Conversions between Rust types and PHP values.

#[macro_use]
mod shorthand;

mod array;
mod bytes;
mod element;
mod exception;
mod handles;
mod iterable;
mod iterator;
mod loans;
mod map;
mod nesting;
pub(crate) mod record;
mod scalar;
mod scope;
mod sequence;
#[cfg(feature = "serde")]
pub(crate) mod serde;
mod text;
pub(crate) mod union;
mod wrappers;

pub use bytes::{Bytes, IsByte};
pub use iterable::{Elements, Iterable};
pub use iterator::{CollectPhp, List, Opaque};
pub use map::Map;
pub use nesting::{Depth, MAX_DEPTH};
pub use scope::Scope;
pub use wrappers::OrFalse;

use crate::engine::Php;
use crate::error::Result;
use crate::value::array::Slot;
use crate::value::{Key, Type, Value};

/// A Rust type that can be read from a PHP value, and so be a parameter.
///
/// The value is borrowed for `'a`, and belongs to request `'r`. Conversion is exact, except that an `int` is
/// accepted as a `float`. For an argument, the engine's weak-mode coercion to [`TYPE`](Self::TYPE) comes first.
///
/// ```no_run
/// use howdah::prelude::*;
/// use howdah::{Scope, Type};
///
/// struct Percent(u8);
///
/// impl<'a, 'r> FromPhp<'a, 'r> for Percent {
///     const TYPE: Type = Type::INT;
///
///     fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
///         match u8::from_php(value, scope)? {
///             number @ 0..=100 => Ok(Self(number)),
///             _ => Err(Error::wrong_value("must be between 0 and 100")),
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot come from PHP: add `#[derive(FromPhp)]` to it, take a `#[php_class]` by reference, or use a type from the guide's table",
    label = "PHP cannot pass this type",
    note = "an object of a `#[php_class]` is taken as `&T`, `&mut T` or `Instance<'_, T>`"
)]
pub trait FromPhp<'a, 'r>: Sized {
    /// The type that PHP sees.
    const TYPE: Type;

    /// Whether a trailing parameter of this type may be left out, which then means `null`.
    const OPTIONAL: bool = false;

    /// Set for `u8`, whose sequences are strings.
    #[doc(hidden)]
    const BYTE: Option<IsByte<Self>> = None;

    /// The conversion of a string that is known to be UTF-8, if knowing that saves any work.
    #[doc(hidden)]
    const FROM_TEXT: Option<fn(&'a str) -> Self> = None;

    /// Converts `value`. `scope` keeps alive whatever else the result borrows.
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self>;

    /// Converts an element that may be a PHP reference.
    #[doc(hidden)]
    #[inline(always)]
    fn from_slot(slot: Slot<'a, 'r>, scope: &'a Scope<'r>) -> Result<Self> {
        Self::from_php(element::follow(slot, scope), scope)
    }

    /// Converts the key of an array element.
    #[doc(hidden)]
    #[inline]
    fn from_key(key: Key<'a>, scope: &'a Scope<'r>) -> Result<Self> {
        Self::from_php(element::key_value(key, &Self::TYPE, scope), scope)
    }

    /// Takes `value` over as it is, if that is all the conversion would do.
    #[doc(hidden)]
    #[inline(always)]
    fn adopt(value: Value<'r>) -> Result<Self, Value<'r>> {
        Err(value)
    }
}

/// A [`FromPhp`] type that borrows nothing from the value.
#[diagnostic::on_unimplemented(
    message = "name the type to convert to, one that PHP can fill and that borrows nothing, as in `call::<i64>(…)`; `()` ignores the value",
    label = "PHP cannot give an owned `{Self}`",
    note = "a type of your own needs `#[derive(FromPhp)]`, and `&str` becomes `String` or `Str`"
)]
pub trait FromPhpOwned<'r>: for<'a> FromPhp<'a, 'r> {}

impl<'r, T: for<'a> FromPhp<'a, 'r>> FromPhpOwned<'r> for T {}

/// A Rust type that can become a PHP value, and so be a result.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go to PHP: add `#[derive(IntoPhp)]` or `#[php_class]` to it, or use a type from the guide's table",
    label = "PHP cannot receive this type"
)]
pub trait IntoPhp<'r> {
    /// The type that PHP sees. A result that does not have it is a `TypeError`.
    const TYPE: Type;

    /// Set for `u8`, whose sequences are strings.
    #[doc(hidden)]
    const BYTE: Option<IsByte<Self>> = None;

    /// Converts `self`.
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>>;

    /// Converts `self` as an element of nested arrays.
    #[doc(hidden)]
    #[inline(always)]
    fn into_php_at(self, php: Php<'r>, _depth: Depth) -> Result<Value<'r>>
    where
        Self: Sized,
    {
        self.into_php(php)
    }

    /// Converts a borrowed element. Strings do so without the clone.
    #[doc(hidden)]
    #[inline(always)]
    fn clone_into_php(&self, php: Php<'r>, depth: Depth) -> Result<Value<'r>>
    where
        Self: Clone,
    {
        self.clone().into_php_at(php, depth)
    }
}

impl<'r> Value<'r> {
    /// Converts the value to a Rust type. Nothing is coerced, except that an `int` is accepted as a `float`.
    #[inline(always)]
    pub fn to<T: FromPhpOwned<'r>>(&self) -> Result<T> {
        let scope = Scope::new(self.php());
        T::from_php(self, &scope)
    }

    /// [`to`](Self::to) for the last use of the value.
    #[inline(always)]
    pub fn into_rust<T: FromPhpOwned<'r>>(self) -> Result<T> {
        // Not `or_else`, whose closure would be compiled out of line.
        match T::adopt(self) {
            Ok(adopted) => Ok(adopted),
            Err(value) => value.to(),
        }
    }
}
