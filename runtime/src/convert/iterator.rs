//! Iterators as results.

use super::IntoPhp;
use crate::engine::Php;
use crate::error::Result;
use crate::value::{Array, Type, Value};

/// Makes a list of whatever can be iterated over, with no `Vec` between.
///
/// A function that returns `impl Iterator` needs no wrapper.
pub struct List<I>(pub I);

impl<'r, I: IntoIterator<Item: IntoPhp<'r>>> IntoPhp<'r> for List<I> {
    const TYPE: Type = Type::list(|| I::Item::TYPE);

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Array::list(php, self.0).map(Value::from)
    }
}

impl<'r, T: IntoPhp<'r>, const N: usize> IntoPhp<'r> for [T; N] {
    const TYPE: Type = List::<Self>::TYPE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        List(self).into_php(php)
    }
}

/// Gives a result that is written with `impl Trait` a type that converts.
///
/// Blanket impls of [`IntoPhp`] for such traits would overlap. Here each has a `Marker` of its own, which
/// is inferred, since an opaque type implements only the traits it names.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go to PHP: the `impl Trait` in a result must be `impl Iterator`",
    label = "PHP cannot receive this type"
)]
pub trait Opaque<Marker> {
    /// The type that converts.
    type Revealed;

    /// Wraps `self`.
    fn reveal(self) -> Self::Revealed;
}

#[doc(hidden)]
pub enum AsList {}

impl<I: Iterator> Opaque<AsList> for I {
    type Revealed = List<I>;

    #[inline(always)]
    fn reveal(self) -> List<I> {
        List(self)
    }
}

impl<Marker, T: Opaque<Marker>> Opaque<Option<Marker>> for Option<T> {
    type Revealed = Option<T::Revealed>;

    #[inline(always)]
    fn reveal(self) -> Self::Revealed {
        self.map(T::reveal)
    }
}

impl<Marker, T: Opaque<Marker>, E> Opaque<Result<Marker>> for Result<T, E> {
    type Revealed = Result<T::Revealed, E>;

    #[inline(always)]
    fn reveal(self) -> Self::Revealed {
        self.map(T::reveal)
    }
}
