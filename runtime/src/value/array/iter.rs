//! Walking an array in order.

use std::borrow::Cow;
use std::iter::FusedIterator;

use super::{Array, Key, Slot, Slots};
use crate::sys;
use crate::value::Value;

impl<'r> Array<'r> {
    /// The elements, in order.
    #[inline]
    pub fn values(&self) -> Values<'_, 'r> {
        Values { slots: self.slots(), remaining: self.len() }
    }

    /// The keys and elements, in order.
    #[inline]
    pub fn iter(&self) -> Iter<'_, 'r> {
        Iter { values: self.values(), array: self }
    }

    /// The keys, in order.
    #[inline]
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Key<'_>> + ExactSizeIterator + Clone {
        self.iter().map(|(key, _)| key)
    }
}

/// The iterator of [`Array::values`].
#[derive(Clone)]
pub struct Values<'a, 'r> {
    slots: Slots<'a, 'r>,
    remaining: usize,
}

/// The iterator of [`Array::iter`].
#[derive(Clone)]
pub struct Iter<'a, 'r> {
    values: Values<'a, 'r>,
    array: &'a Array<'r>,
}

impl<'a, 'r> Values<'a, 'r> {
    /// The next element from the end that `advance` takes slots from.
    #[inline(always)]
    fn step(
        &mut self,
        advance: impl Fn(&mut Slots<'a, 'r>) -> Option<Slot<'a, 'r>>,
    ) -> Option<(Slot<'a, 'r>, Cow<'a, Value<'r>>)> {
        loop {
            let slot = advance(&mut self.slots)?;
            let value = match slot.matching(sys::MAY_BE_ANY) {
                Some(value) => Cow::Borrowed(value),
                None if slot.is_hole() => continue,
                None => slot.read(),
            };
            self.remaining = self.remaining.wrapping_sub(1);
            return Some((slot, value));
        }
    }
}

impl<'a, 'r> Iter<'a, 'r> {
    #[inline(always)]
    fn step(
        &mut self,
        advance: impl Fn(&mut Slots<'a, 'r>) -> Option<Slot<'a, 'r>>,
    ) -> Option<(Key<'a>, Cow<'a, Value<'r>>)> {
        let (slot, value) = self.values.step(advance)?;
        // SAFETY: the slot holds an element of this array.
        Some((unsafe { self.array.key_of(slot) }, value))
    }
}

macro_rules! iterators {
    ($($name:ident: $item:ty = $pick:expr, $($remaining:ident).+;)*) => {$(
        impl<'a, 'r> Iterator for $name<'a, 'r> {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<Self::Item> {
                self.step(Slots::next).map($pick)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.$($remaining).+, Some(self.$($remaining).+))
            }
        }

        impl DoubleEndedIterator for $name<'_, '_> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.step(Slots::next_back).map($pick)
            }
        }

        impl ExactSizeIterator for $name<'_, '_> {}
        impl FusedIterator for $name<'_, '_> {}
    )*};
}

iterators! {
    Values: Cow<'a, Value<'r>> = |(_, value)| value, remaining;
    Iter: (Key<'a>, Cow<'a, Value<'r>>) = |entry| entry, values.remaining;
}

impl<'a, 'r> IntoIterator for &'a Array<'r> {
    type Item = (Key<'a>, Cow<'a, Value<'r>>);
    type IntoIter = Iter<'a, 'r>;

    #[inline]
    fn into_iter(self) -> Iter<'a, 'r> {
        self.iter()
    }
}

/// The keys and elements of an array that the iterator owns. Each key is an `int` or a `string`.
#[derive(Clone)]
pub struct IntoIter<'r> {
    array: Array<'r>,
    /// These point into `array`, which nothing changes.
    values: Values<'r, 'r>,
}

impl<'r> IntoIterator for Array<'r> {
    type Item = (Value<'r>, Value<'r>);
    type IntoIter = IntoIter<'r>;

    fn into_iter(self) -> IntoIter<'r> {
        // SAFETY: the slots are in the table, which the iterator keeps alive, and it lends none of them.
        let values = unsafe { std::mem::transmute::<Values<'_, 'r>, Values<'r, 'r>>(self.values()) };
        IntoIter { array: self, values }
    }
}

impl<'r> Iterator for IntoIter<'r> {
    type Item = (Value<'r>, Value<'r>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (slot, value) = self.values.step(Slots::next)?;
        // SAFETY: the slot holds an element of this array.
        Some((unsafe { self.array.key_of(slot) }.to_value(self.array.php()), value.into_owned()))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl ExactSizeIterator for IntoIter<'_> {}
impl FusedIterator for IntoIter<'_> {}
