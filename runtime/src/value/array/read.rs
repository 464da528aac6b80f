//! Lookups. They are written in Rust so that the hash of a constant key is computed at compile time.

use std::borrow::Cow;
use std::marker::PhantomData;

use super::key::{Repr, hash_of};
use super::{Array, Key, PACKED_STRIDE, Slot};
use crate::sys::{self, Bucket, zend_string, zval};
use crate::value::{Str, Value};

impl<'r> Array<'r> {
    /// The element with this key. It is borrowed, unless it is a PHP reference, which is read as a copy.
    #[inline(always)]
    pub fn get<'k>(&self, key: impl Into<Key<'k>>) -> Option<Cow<'_, Value<'r>>> {
        self.find(key.into()).map(Slot::read)
    }

    /// The first element.
    #[inline]
    pub fn first(&self) -> Option<Cow<'_, Value<'r>>> {
        self.values().next()
    }

    /// The last element.
    #[inline]
    pub fn last(&self) -> Option<Cow<'_, Value<'r>>> {
        self.values().next_back()
    }

    /// Whether the keys are 0, 1, 2 and so on, in that order: `array_is_list`.
    #[inline]
    pub fn is_list(&self) -> bool {
        // SAFETY: the array is live.
        let is_dense = self.is_packed() && unsafe { (*self.as_ptr()).nNumUsed } as usize == self.len();
        is_dense || self.keys().zip(0..).all(|(key, index)| key.as_int() == Some(index))
    }

    /// Whether there is an element with this key, even a `null` one.
    #[inline]
    pub fn contains_key<'k>(&self, key: impl Into<Key<'k>>) -> bool {
        self.find(key.into()).is_some()
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: Key<'_>) -> Option<Slot<'_, 'r>> {
        match key.0 {
            // SAFETY: the first `nNumUsed` elements are initialised.
            Repr::Int(index) if self.is_packed() => unsafe {
                let used = (*self.as_ptr()).nNumUsed;
                let slot = self
                    .data()
                    .cast::<zval>()
                    .wrapping_byte_add((index as usize).wrapping_mul(PACKED_STRIDE));
                ((index as u64) < u64::from(used) && Value::tag_of(slot) != sys::IS_UNDEF)
                    .then_some(Slot(slot, PhantomData))
            },
            Repr::Int(index) => self.search(index as u64, |bucket| bucket.key.is_null()),
            Repr::Text(bytes, string) => self.find_text(bytes, hash_of(bytes, string), string),
        }
    }

    /// `string` is the engine's string with those bytes, or null.
    #[inline(always)]
    pub(super) fn find_text(
        &self,
        bytes: &[u8],
        hash: u64,
        string: *mut zend_string,
    ) -> Option<Slot<'_, 'r>> {
        self.search(hash, |bucket| {
            // SAFETY: a bucket keeps its key alive.
            !bucket.key.is_null()
                && (bucket.key == string || unsafe { Str::borrow_raw(&bucket.key) }.as_bytes() == bytes)
        })
    }

    /// Walks the chain of buckets for `hash`. Packed and uninitialised arrays have two chains, both empty.
    #[inline(always)]
    fn search(&self, hash: u64, has_key: impl Fn(&Bucket) -> bool) -> Option<Slot<'_, 'r>> {
        let data = self.data();
        // SAFETY: the mask turns a hash into the negative index of a slot, and chains link live buckets.
        unsafe {
            let slot = (hash as u32 | (*self.as_ptr()).nTableMask) as i32;
            let mut index = *data.cast::<u32>().offset(slot as isize);
            while index != u32::MAX {
                let bucket = data.add(index as usize);
                if (*bucket).h == hash && has_key(&*bucket) {
                    return Some(Slot(bucket.cast(), PhantomData));
                }
                index = (*bucket).val.u2.next;
            }
        }
        None
    }
}
