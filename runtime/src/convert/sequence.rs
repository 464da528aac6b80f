//! Vectors, slices, arrays and sets.
//!
//! Any PHP array can be read as one: its elements are taken in order, as `implode` takes them.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use super::element::{array_of, place, read};
use super::iterator::fill;
use super::{Depth, FromPhp, IntoPhp, List, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::array::{Slot, Slots};
use crate::value::{Str, Type, Value};

/// Converts each element of `value`, and hands it to `add`. `with_capacity` is told how many there will be.
#[inline(always)]
pub(super) fn read_each<'a, 'r, T: FromPhp<'a, 'r>, C>(
    value: &'a Value<'r>,
    scope: &'a Scope<'r>,
    with_capacity: impl FnOnce(usize) -> C,
    add: impl Fn(&mut C, T),
) -> Result<C> {
    let array = array_of(value)?;
    let _level = scope.enter(array)?;
    let (mut items, mut slots) = (with_capacity(array.len()), array.slots());
    loop {
        let next = if const { T::TYPE.is_scalar() } {
            read_scalars(&mut slots, scope, &mut items, &add)
        } else {
            Ok(slots.find(|slot| !slot.is_hole()))
        };
        // SAFETY: both slots hold elements of the array.
        let place = |(error, slot)| unsafe { place(error, array, slot) };
        let Some(slot) = next.map_err(place)? else { return Ok(items) };
        add(&mut items, read(slot, scope).map_err(|error| place((error, slot)))?);
    }
}

/// Converts elements up to a reference or one of another type, whose slot it returns.
///
/// As a function of its own it has no calls in its loops, and every register for them.
#[inline(never)]
fn read_scalars<'a, 'r, T: FromPhp<'a, 'r>, C>(
    rest: &mut Slots<'a, 'r>,
    scope: &'a Scope<'r>,
    items: &mut C,
    add: &impl Fn(&mut C, T),
) -> Result<Option<Slot<'a, 'r>>, (Error, Slot<'a, 'r>)> {
    let tags = const { T::TYPE.plain_tags() };
    let read = |(slot, value)| T::from_php(value, scope).map_err(|error| (error, slot));
    rest.clone().specialised(
        #[inline(always)]
        |mut slots| {
            // All four are read before any is stored, so that the compiler need not test their tags again.
            while let Some([a, b, c, d]) = slots.next_run(tags) {
                [read(a)?, read(b)?, read(c)?, read(d)?].into_iter().for_each(|item| add(items, item));
            }
            while let Some(slot) = slots.next() {
                if let Some(value) = slot.matching(tags) {
                    add(items, read((slot, value))?);
                } else if !slot.is_hole() {
                    *rest = slots;
                    return Ok(Some(slot));
                }
            }
            Ok(None)
        },
    )
}

/// A list of integers even if they are `u8`.
impl<'a, 'r, T: FromPhp<'a, 'r>> FromPhp<'a, 'r> for List<Vec<T>> {
    const TYPE: Type = Type::list(|| T::TYPE);

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        // SAFETY: the vector has room for every element of the array.
        let push = |items: &mut Vec<T>, item| unsafe {
            items.as_mut_ptr().add(items.len()).write(item);
            items.set_len(items.len() + 1);
        };
        read_each(value, scope, Vec::with_capacity, push).map(List)
    }
}

impl<'a, 'r, T: FromPhp<'a, 'r>> FromPhp<'a, 'r> for Vec<T> {
    const TYPE: Type = if T::BYTE.is_some() { Type::STRING } else { Type::list(|| T::TYPE) };

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        match T::BYTE {
            Some(byte) => <&Str>::from_php(value, scope).map(|string| byte.vec(string)),
            None => List::from_php(value, scope).map(|list| list.0),
        }
    }
}

/// Bytes are borrowed from the string. Other items are converted, and must borrow nothing.
impl<'a, 'r, T: for<'b> FromPhp<'b, 'r> + 'r> FromPhp<'a, 'r> for &'a [T] {
    const TYPE: Type = <Vec<T> as FromPhp>::TYPE;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        match <T as FromPhp>::BYTE {
            Some(byte) => <&Str>::from_php(value, scope).map(|string| byte.items(string)),
            // SAFETY: the items are good for the whole request.
            None => Vec::<T>::from_php(value, scope).map(|items| unsafe { &**scope.keep(items) }),
        }
    }
}

impl<'a, 'r, T: FromPhp<'a, 'r> + Clone> FromPhp<'a, 'r> for Cow<'a, [T]> {
    const TYPE: Type = Vec::<T>::TYPE;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        match T::BYTE {
            Some(byte) => <&Str>::from_php(value, scope).map(|string| byte.items(string).into()),
            None => Vec::from_php(value, scope).map(Cow::Owned),
        }
    }
}

impl<'a, 'r, T: FromPhp<'a, 'r>, const N: usize> FromPhp<'a, 'r> for [T; N] {
    const TYPE: Type = Vec::<T>::TYPE;

    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        let len =
            if T::BYTE.is_some() { <&Str>::from_php(value, scope)?.len() } else { array_of(value)?.len() };
        let items = if len == N { Vec::from_php(value, scope)?.try_into().ok() } else { None };
        items.ok_or_else(|| wrong_length(N, len, T::BYTE.is_some()))
    }
}

#[cold]
pub(super) fn wrong_length(expected: usize, given: usize, is_string: bool) -> Error {
    let plural = if expected == 1 { "" } else { "s" };
    Error::wrong_value(if is_string {
        format!("must be {expected} byte{plural} long, {given} given")
    } else {
        format!("must have exactly {expected} element{plural}, {given} given")
    })
}

macro_rules! from_php {
    ($([$($generics:tt)*] $ty:ty: $declared:expr => |$value:ident, $scope:ident| $convert:expr;)*) => {$(
        impl<'a, 'r, $($generics)*> FromPhp<'a, 'r> for $ty where T: FromPhp<'a, 'r> {
            const TYPE: Type = $declared;

            fn from_php($value: &'a Value<'r>, $scope: &'a Scope<'r>) -> Result<Self> {
                $convert
            }
        }
    )*};
}

from_php! {
    [T] Box<[T]>: Vec::<T>::TYPE => |value, scope| Vec::from_php(value, scope).map(Vec::into);
    [T] VecDeque<T>: Type::list(|| T::TYPE) => |value, scope| {
        List::<Vec<T>>::from_php(value, scope).map(|list| list.0.into())
    };
    [T: Ord] BTreeSet<T>: Type::list(|| T::TYPE) => |value, scope| {
        read_each(value, scope, |_| Self::new(), |set, item| _ = set.insert(item))
    };
    [T: Eq + Hash, S: BuildHasher + Default] HashSet<T, S>: Type::list(|| T::TYPE) => |value, scope| {
        let new = |len| Self::with_capacity_and_hasher(len, S::default());
        read_each(value, scope, new, |set, item| _ = set.insert(item))
    };
}

#[cfg(feature = "indexmap")]
from_php! {
    [T: Eq + Hash, S: BuildHasher + Default] indexmap::IndexSet<T, S>: Type::list(|| T::TYPE) => |value, scope| {
        let new = |len| Self::with_capacity_and_hasher(len, S::default());
        read_each(value, scope, new, |set, item| _ = set.insert(item))
    };
}

/// Sequences that lie in one piece of memory, and so are strings if their items are bytes.
macro_rules! contiguous_into_php {
    ($([$($generics:tt)*] $ty:ty => $convert:expr;)*) => {$(
        impl<'r, $($generics)*> IntoPhp<'r> for $ty where T: IntoPhp<'r> {
            const TYPE: Type = if T::BYTE.is_some() { Type::STRING } else { Type::list(|| T::TYPE) };

            nested!(|this, php, depth| match T::BYTE {
                Some(byte) => Ok(Str::new(php, byte.bytes(&this[..])).into()),
                // SAFETY: these iterators know their length.
                None => unsafe { fill(php, depth, IntoIterator::into_iter(this), $convert) },
            });
        }
    )*};
}

contiguous_into_php! {
    [T] Vec<T> => T::into_php_at;
    [T] Box<[T]> => T::into_php_at;
    [T, const N: usize] [T; N] => T::into_php_at;
    [T: Clone] &[T] => T::clone_into_php;
    [T: Clone] &Vec<T> => T::clone_into_php;
    [T: Clone, const N: usize] &[T; N] => T::clone_into_php;
}

impl<'r, T: IntoPhp<'r> + Clone> IntoPhp<'r> for Cow<'_, [T]> {
    const TYPE: Type = Vec::<T>::TYPE;

    nested!(|this, php, depth| match this {
        Cow::Borrowed(items) => items.into_php_at(php, depth),
        Cow::Owned(items) => items.into_php_at(php, depth),
    });
}

macro_rules! collections_into_php {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        collections_into_php!([T: IntoPhp<'r>, $($generics)*] $ty => T::into_php_at);
        collections_into_php!([T: IntoPhp<'r> + Clone, $($generics)*] &$ty => T::clone_into_php);
    )*};
    ([$($generics:tt)*] $ty:ty => $convert:expr) => {
        impl<'r, $($generics)*> IntoPhp<'r> for $ty {
            const TYPE: Type = Type::list(|| T::TYPE);

            nested!(|this, php, depth| {
                // SAFETY: these iterators know their length, and run no code of the author's.
                unsafe { fill(php, depth, this.into_iter(), $convert) }
            });
        }
    };
}

collections_into_php! {
    [] VecDeque<T>;
    [] BTreeSet<T>;
    [S] HashSet<T, S>;
}

#[cfg(feature = "indexmap")]
collections_into_php!([S] indexmap::IndexSet<T, S>;);
