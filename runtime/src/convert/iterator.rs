//! Iterators as results.

use super::record::convert_element;
use super::{Depth, IntoPhp};
use crate::engine::Php;
use crate::error::Result;
use crate::value::array::{ListBuilder, cautious};
use crate::value::{Array, Type, Value};

/// Makes a list of whatever can be iterated over, with no `Vec` between.
///
/// A function that returns `impl Iterator` needs no wrapper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List<I>(pub I);

impl<'r, I: IntoIterator<Item: IntoPhp<'r>>> IntoPhp<'r> for List<I> {
    const TYPE: Type = Type::list(|| I::Item::TYPE);

    nested!(|this, php, depth| collect(php, depth, this.0.into_iter()).map(Value::from));
}

#[inline(always)]
pub(super) fn collect<'r, I: Iterator<Item: IntoPhp<'r>>>(
    php: Php<'r>,
    depth: Depth,
    mut items: I,
) -> Result<Array<'r>> {
    let (depth, hint) = (depth.inside(php)?, items.size_hint().0);
    let mut list = ListBuilder::with_capacity(php, cautious(php, hint));
    // Scalars that fit get a loop of their own, which the compiler can unroll.
    if const { I::Item::TYPE.is_scalar() } && hint <= list.capacity() {
        for index in 0..hint {
            let Some(item) = items.next() else { return Ok(list.finish()) };
            let value = convert_element(index, item, php, depth)?;
            // SAFETY: there is room for that many.
            unsafe { list.push_within_capacity(value) };
        }
    }
    for item in items {
        list.push(convert_element(list.len(), item, php, depth)?);
    }
    Ok(list.finish())
}

/// Makes a list of the items of a standard collection.
///
/// # Safety
/// There are no more items than the iterator says.
#[inline(always)]
pub(super) unsafe fn fill<'r, T>(
    php: Php<'r>,
    depth: Depth,
    items: impl ExactSizeIterator<Item = T>,
    convert: impl Fn(T, Php<'r>, Depth) -> Result<Value<'r>>,
) -> Result<Value<'r>> {
    let depth = depth.inside(php)?;
    let mut list = ListBuilder::with_capacity(php, items.len());
    for item in items {
        let index = list.len();
        let value = convert(item, php, depth).map_err(move |error| error.at(index))?;
        // SAFETY: the caller's contract.
        unsafe { list.push_within_capacity(value) };
    }
    Ok(list.finish().into())
}

/// `collect` for PHP arrays, which need the token that [`FromIterator`] cannot pass.
pub trait CollectPhp: Iterator + Sized {
    /// A list of the items: [`Array::list`].
    #[inline(always)]
    fn collect_list<'r>(self, php: Php<'r>) -> Result<Array<'r>>
    where
        Self::Item: IntoPhp<'r>,
    {
        Array::list(php, self)
    }

    /// An array of the keys and elements: [`Array::map`].
    #[inline(always)]
    fn collect_map<'r, K: IntoPhp<'r>, V: IntoPhp<'r>>(self, php: Php<'r>) -> Result<Array<'r>>
    where
        Self: Iterator<Item = (K, V)>,
    {
        Array::map(php, self)
    }
}

impl<I: Iterator> CollectPhp for I {}

/// Gives a result that is written with `impl Trait` a type that converts.
///
/// Blanket impls of [`IntoPhp`] for such traits would overlap. Here each has a `Marker` of its own, which
/// is inferred, since an opaque type implements only the traits it names. `Mode` tells `Fn` from `FnMut`.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go to PHP: the `impl Trait` in a result must be `impl Iterator`, `impl Fn` or `impl FnMut`",
    note = "a closure has at most eight parameters, and takes and returns types from the guide's table",
    label = "PHP cannot receive this type"
)]
pub trait Opaque<Marker, Mode> {
    /// The type that converts.
    type Revealed;

    /// Wraps `self`.
    fn reveal(self) -> Self::Revealed;
}

#[doc(hidden)]
pub enum AsList {}

impl<I: Iterator, Mode> Opaque<AsList, Mode> for I {
    type Revealed = List<I>;

    #[inline(always)]
    fn reveal(self) -> List<I> {
        List(self)
    }
}

impl<Marker, Mode, T: Opaque<Marker, Mode>> Opaque<Option<Marker>, Mode> for Option<T> {
    type Revealed = Option<T::Revealed>;

    #[inline(always)]
    fn reveal(self) -> Self::Revealed {
        self.map(T::reveal)
    }
}

impl<Marker, Mode, T: Opaque<Marker, Mode>, E> Opaque<Result<Marker>, Mode> for Result<T, E> {
    type Revealed = Result<T::Revealed, E>;

    #[inline(always)]
    fn reveal(self) -> Self::Revealed {
        self.map(T::reveal)
    }
}
