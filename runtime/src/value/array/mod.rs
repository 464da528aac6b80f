//! PHP's array: an ordered hash table that is copied when a shared one is written to.

mod iter;
mod key;
mod list;
mod read;
mod record;
mod slots;
mod write;

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, size_of};
use std::ptr::NonNull;

pub use iter::{IntoIter, Iter, Values};
pub use key::Key;
pub(crate) use list::{ListBuilder, cautious};
pub use record::Field;
pub use slots::Slot;
pub(crate) use slots::Slots;

use super::{Value, counted};
use crate::engine::Php;
use crate::sys::{self, Bucket, zend_array, zval};

/// A PHP `array`, in the engine's memory.
///
/// It has PHP's value semantics: cloning is cheap, and the first write to a shared array copies it.
/// Nothing that PHP code does can change an array while Rust holds it.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn with_total(mut row: Array<'_>) -> Result<Array<'_>> {
///     let total = row.require::<f64>("price")? * row.require::<f64>("count")?;
///     row.insert("total", total)?;
///     Ok(row)
/// }
/// ```
#[repr(transparent)]
pub struct Array<'r>(NonNull<zend_array>, PhantomData<Php<'r>>);

/// The size of an element in a packed array.
const PACKED_STRIDE: usize = if cfg!(php82) { size_of::<zval>() } else { size_of::<Bucket>() };

impl<'r> Array<'r> {
    /// An empty array. It allocates nothing until it is written to.
    #[inline]
    pub fn new(_: Php<'r>) -> Self {
        // SAFETY: the engine's empty array is immutable and static.
        unsafe { Self::from_raw((&raw const sys::zend_empty_array).cast_mut()) }
    }

    /// The token of the request that this array belongs to.
    #[inline]
    pub fn php(&self) -> Php<'r> {
        // SAFETY: an array is only ever made from a token with its lifetime.
        unsafe { Php::assume() }
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        // SAFETY: the array is live.
        unsafe { (*self.as_ptr()).nNumOfElements as usize }
    }

    /// Whether it is `[]`.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Takes over one reference.
    ///
    /// # Safety
    /// `array` is live and no one changes it without separating it first. `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(array: *mut zend_array) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { NonNull::new_unchecked(array) }, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut zend_array {
        self.0.as_ptr()
    }

    /// Whether the keys are the positions of the elements. There may be holes.
    #[inline(always)]
    fn is_packed(&self) -> bool {
        // SAFETY: the array is live.
        unsafe { (*self.as_ptr()).u.flags & sys::HASH_FLAG_PACKED != 0 }
    }

    /// The first element. The hash slots lie before it.
    #[inline(always)]
    fn data(&self) -> *mut Bucket {
        // SAFETY: the array is live.
        unsafe { *Self::data_field(self.as_ptr()) }
    }

    #[inline(always)]
    unsafe fn data_field(table: *mut zend_array) -> *mut *mut Bucket {
        // SAFETY: the caller's table is allocated.
        unsafe {
            #[cfg(php82)]
            return &raw mut (*table).__bindgen_anon_1.arData;
            #[cfg(not(php82))]
            return &raw mut (*table).arData;
        }
    }

    #[inline(always)]
    fn is_immutable(&self) -> bool {
        // SAFETY: the array is live.
        unsafe { counted::is_immutable(self.as_ptr()) }
    }
}

impl<'r> From<Array<'r>> for Value<'r> {
    #[inline]
    fn from(array: Array<'r>) -> Self {
        let array = ManuallyDrop::new(array);
        let type_info = if array.is_immutable() { sys::IS_ARRAY } else { sys::IS_ARRAY_EX };
        // SAFETY: the handle's reference moves to the value.
        unsafe { Value::from_pointer(array.as_ptr(), type_info) }
    }
}

impl Clone for Array<'_> {
    #[inline]
    fn clone(&self) -> Self {
        if !self.is_immutable() {
            // SAFETY: the array is live and counted.
            unsafe { counted::retain(self.as_ptr()) };
        }
        Self(self.0, PhantomData)
    }
}

impl Drop for Array<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.is_immutable() {
            // SAFETY: this handle owns one reference.
            unsafe { counted::release(self.as_ptr()) }
        }
    }
}
