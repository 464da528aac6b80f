//! Changes to an array, with copy-on-write.

use std::mem::{self, ManuallyDrop, size_of};

use super::key::Repr;
use super::{Array, Key, PACKED_STRIDE};
use crate::engine::Php;
use crate::sys::{self, Bucket, zend_array, zval};
use crate::value::{Str, Value};

/// The most memory that one element takes: its bucket and two hash slots.
const ELEMENT_BYTES: usize = size_of::<Bucket>() + 8;

impl<'r> Array<'r> {
    /// An empty array with room for `capacity` elements.
    #[inline]
    pub fn with_capacity(php: Php<'r>, capacity: usize) -> Self {
        let capacity = u32::try_from(capacity).unwrap_or(u32::MAX);
        // SAFETY: this allocates a header. It bails out if the capacity is past the engine's maximum.
        unsafe { Self::from_raw(php.allocating(capacity as usize, move || sys::_zend_new_array(capacity))) }
    }

    /// `$array[] = $value`. Gives the value back if the largest integer key is taken.
    #[inline(always)]
    pub(crate) fn push_value(&mut self, value: Value<'r>) -> Result<(), Value<'r>> {
        let array = self.as_ptr();
        // SAFETY: the array is not shared, and has room for one more packed element at the next index.
        unsafe {
            let used = (*array).nNumUsed;
            let is_next = (*array).nNextFreeElement == i64::from(used);
            if !(self.is_unique() && self.is_packed() && used < (*array).nTableSize && is_next) {
                return self.push_through_engine(value);
            }
            write_packed(self.data(), used, value);
            (*array).nNumUsed = used + 1;
            (*array).nNumOfElements += 1;
            (*array).nNextFreeElement = i64::from(used) + 1;
        }
        Ok(())
    }

    fn push_through_engine(&mut self, value: Value<'r>) -> Result<(), Value<'r>> {
        let slot = value.as_ptr();
        // SAFETY: on success the array has taken over the value.
        if unsafe { self.change(move |array| sys::zend_hash_next_index_insert(array, slot)) }.is_null() {
            return Err(value);
        }
        mem::forget(value);
        Ok(())
    }

    /// Sets an element and returns the one it replaces. An element that is a reference is unbound, not followed.
    #[inline]
    pub(crate) fn insert_value(&mut self, key: Key<'_>, value: Value<'r>) -> Option<Value<'r>> {
        let count = self.len();
        // SAFETY: a lookup returns the element's slot, first adding it as `null` if it is missing.
        let old = unsafe {
            value.replace(match key.0 {
                Repr::Int(index) => {
                    self.change(move |array| sys::zend_hash_index_lookup(array, index as u64))
                }
                Repr::Text(bytes, string) if string.is_null() => {
                    let string = Str::new(self.php(), bytes);
                    self.change(|array| sys::zend_hash_lookup(array, string.as_ptr()))
                }
                Repr::Text(_, string) => self.change(move |array| sys::zend_hash_lookup(array, string)),
            })
        };
        (self.len() == count).then_some(old)
    }

    /// Builds a list, writing each element straight into its place.
    #[inline(always)]
    pub(crate) fn try_from_values<E>(
        php: Php<'r>,
        mut values: impl Iterator<Item = Result<Value<'r>, E>>,
    ) -> Result<Self, E> {
        /// Publishes the elements written so far, however the filling ends.
        struct Filled<'a, 'r>(&'a mut Array<'r>, u32);
        impl Drop for Filled<'_, '_> {
            #[inline(always)]
            fn drop(&mut self) {
                let array = self.0.as_ptr();
                // SAFETY: that many elements have been written, with no holes.
                unsafe {
                    (*array).nNumUsed = self.1;
                    (*array).nNumOfElements = self.1;
                    (*array).nNextFreeElement = self.1.into();
                }
            }
        }

        // The hint only sizes the first allocation, so a wrong one does no harm.
        let hint = values.size_hint().0;
        let Some(first) = values.next().transpose()? else { return Ok(Self::new(php)) };
        let mut list = Self::with_capacity(php, hint);
        // SAFETY: the array is new, and every write is below its capacity.
        unsafe {
            list.change(|array| sys::zend_hash_real_init_packed(array));
            let mut next = first;
            loop {
                let (used, capacity) = ((*list.as_ptr()).nNumUsed, (*list.as_ptr()).nTableSize);
                let data = list.data();
                write_packed(data, used, next);
                let mut filled = Filled(&mut list, used + 1);
                next = loop {
                    let Some(value) = values.next().transpose()? else {
                        drop(filled);
                        return Ok(list);
                    };
                    if filled.1 == capacity {
                        break value;
                    }
                    write_packed(data, filled.1, value);
                    filled.1 += 1;
                };
                drop(filled);
                list.change(|array| sys::zend_hash_packed_grow(array));
            }
        }
    }

    /// Immutable arrays have a count of 2 for good, so they are never unique.
    #[inline(always)]
    fn is_unique(&self) -> bool {
        // SAFETY: the array is live.
        unsafe { (*self.as_ptr()).gc.refcount == 1 }
    }

    /// Makes the array unshared, then runs an engine function that may grow it but releases nothing.
    #[inline(always)]
    unsafe fn change<R>(&mut self, edit: impl FnOnce(*mut zend_array) -> R) -> R {
        if !self.is_unique() {
            self.separate();
        }
        let php = self.php();
        // A bailout can leave the table half resized. It is then abandoned, and this handle is empty.
        let array = ManuallyDrop::new(mem::replace(self, Self::new(php)));
        let table = array.as_ptr();
        // SAFETY: the caller's contract; a table at most doubles.
        unsafe {
            let result = php.allocating(array.bytes() * 2, move || edit(table));
            self.0 = array.0;
            result
        }
    }

    #[cold]
    fn separate(&mut self) {
        let array = self.as_ptr();
        // SAFETY: copying only allocates, and adds references to the elements.
        *self = unsafe {
            Self::from_raw(self.php().allocating(self.bytes(), move || sys::zend_array_dup(array)))
        };
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        // SAFETY: the array is live.
        unsafe { (*self.as_ptr()).nTableSize as usize * ELEMENT_BYTES }
    }
}

/// Initialises element `index` of a packed array that has room for it.
#[inline(always)]
unsafe fn write_packed(data: *mut Bucket, index: u32, value: Value<'_>) {
    // SAFETY: the caller's contract. Before 8.2 a packed element is a whole bucket.
    unsafe {
        let slot = data.byte_add(index as usize * PACKED_STRIDE);
        value.write_to(slot.cast::<zval>());
        if !cfg!(php82) {
            (*slot).h = index.into();
            (*slot).key = std::ptr::null_mut();
        }
    }
}
