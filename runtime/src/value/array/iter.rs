//! Walking an array in order.

use std::borrow::Cow;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::mem::size_of;

use super::key::Repr;
use super::{Array, Key, PACKED_STRIDE};
use crate::sys::{self, Bucket, zval};
use crate::value::{Str, Value};

impl<'r> Array<'r> {
    /// The elements, in order.
    #[inline]
    pub fn values(&self) -> Values<'_, 'r> {
        let stride = if self.is_packed() { PACKED_STRIDE } else { size_of::<Bucket>() };
        Values { next: self.data().cast(), remaining: self.len(), stride, array: PhantomData }
    }

    /// The keys and elements, in order.
    #[inline]
    pub fn iter(&self) -> Iter<'_, 'r> {
        Iter { values: self.values(), packed_start: self.is_packed().then(|| self.data().addr()) }
    }
}

/// The iterator of [`Array::values`].
#[derive(Clone)]
pub struct Values<'a, 'r> {
    next: *const zval,
    remaining: usize,
    stride: usize,
    array: PhantomData<&'a Array<'r>>,
}

impl Values<'_, '_> {
    #[inline(always)]
    fn next_slot(&mut self) -> Option<*const zval> {
        self.remaining = self.remaining.checked_sub(1)?;
        loop {
            let slot = self.next;
            // SAFETY: an element is still to come, so this is that one or a hole before it.
            unsafe {
                self.next = slot.byte_add(self.stride);
                if Value::tag_of(slot) != sys::IS_UNDEF {
                    return Some(slot);
                }
            }
        }
    }
}

impl<'a, 'r> Iterator for Values<'a, 'r> {
    type Item = Cow<'a, Value<'r>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: the array does not change while it is borrowed.
        self.next_slot().map(|slot| unsafe { Value::read(slot) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Values<'_, '_> {}
impl FusedIterator for Values<'_, '_> {}

/// The iterator of [`Array::iter`].
#[derive(Clone)]
pub struct Iter<'a, 'r> {
    values: Values<'a, 'r>,
    packed_start: Option<usize>,
}

impl<'a, 'r> Iterator for Iter<'a, 'r> {
    type Item = (Key<'a>, Cow<'a, Value<'r>>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let slot = self.values.next_slot()?;
        // SAFETY: the array does not change while it is borrowed, and unless it is packed a slot starts a bucket.
        unsafe {
            let key = match self.packed_start {
                Some(start) => Repr::Int(((slot.addr() - start) / PACKED_STRIDE) as i64),
                None => match &*slot.cast::<Bucket>() {
                    Bucket { key, h, .. } if key.is_null() => Repr::Int(*h as i64),
                    Bucket { key, .. } => Repr::Text(Str::borrow_raw(key).as_bytes(), *key),
                },
            };
            Some((Key(key), Value::read(slot)))
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl ExactSizeIterator for Iter<'_, '_> {}
impl FusedIterator for Iter<'_, '_> {}

impl<'a, 'r> IntoIterator for &'a Array<'r> {
    type Item = (Key<'a>, Cow<'a, Value<'r>>);
    type IntoIter = Iter<'a, 'r>;

    #[inline]
    fn into_iter(self) -> Iter<'a, 'r> {
        self.iter()
    }
}
