//! Builds a list by writing each element straight into its place.

use std::mem::ManuallyDrop;
use std::ptr;

use super::write::{MAX_LEN, write_packed};
use super::{Array, PACKED_STRIDE};
use crate::engine::Php;
use crate::engine::globals::pg;
use crate::sys::{self, Bucket, zend_array};
use crate::value::Value;

/// A list that nothing else can see yet. The table learns its length when it is finished or dropped.
pub(crate) struct ListBuilder<'r> {
    /// Null until there is an element to make room for.
    table: *mut zend_array,
    data: *mut Bucket,
    len: usize,
    capacity: usize,
    php: Php<'r>,
}

impl<'r> ListBuilder<'r> {
    #[inline(always)]
    pub(crate) fn with_capacity(php: Php<'r>, capacity: usize) -> Self {
        let mut list = Self { table: ptr::null_mut(), data: ptr::null_mut(), len: 0, capacity: 0, php };
        match capacity {
            0 => {}
            1..=SMALLEST => list.adopt(allocate_smallest(php)),
            _ => list.adopt(allocate(php, capacity)),
        }
        list
    }

    /// How many elements fit without growing.
    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: Value<'r>) {
        if self.len == self.capacity {
            // SAFETY: the table is this builder's, with that many elements.
            self.adopt(unsafe { grow(self.php, self.table, self.len) });
        }
        // SAFETY: there is room now.
        unsafe { self.push_within_capacity(value) }
    }

    /// # Safety
    /// The length is below the capacity.
    #[inline(always)]
    pub(crate) unsafe fn push_within_capacity(&mut self, value: Value<'r>) {
        // SAFETY: the caller's contract.
        unsafe { write_packed(self.data, self.len, value) };
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> Array<'r> {
        let list = ManuallyDrop::new(self);
        // SAFETY: the builder is not used again.
        unsafe { list.take() }
    }

    #[inline(always)]
    fn adopt(&mut self, table: *mut zend_array) {
        // SAFETY: the table is live, and the handle is only a view of it.
        unsafe {
            self.data = ManuallyDrop::new(Array::from_raw(table)).data();
            self.capacity = (*table).nTableSize as usize;
        }
        self.table = table;
    }

    /// The builder must not be used afterwards.
    #[inline(always)]
    unsafe fn take(&self) -> Array<'r> {
        if self.table.is_null() {
            return Array::new(self.php);
        }
        // SAFETY: the caller's contract; that many elements have been written.
        unsafe {
            publish(self.table, self.len);
            Array::from_raw(self.table)
        }
    }
}

impl Drop for ListBuilder<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this is the last use.
        drop(unsafe { self.take() });
    }
}

/// How much room to make for the `hint` of an iterator, which may be wrong or endless.
#[inline(always)]
pub(crate) fn cautious(php: Php<'_>, hint: usize) -> usize {
    #[cold]
    fn affordable(_: Php<'_>) -> usize {
        // SAFETY: the token proves that the heap and the globals exist. No limit is -1.
        let room = unsafe { ((*pg()).memory_limit as usize).saturating_sub(sys::zend_memory_usage(true)) };
        // A table is rounded up to a power of two, and a bucket with its hash slots takes 40 bytes.
        (room / 128).min(1 << 22)
    }
    if hint <= 1024 { hint } else { hint.min(affordable(php)) }
}

#[inline(never)]
fn allocate(php: Php<'_>, capacity: usize) -> *mut zend_array {
    assert!(capacity <= MAX_LEN, "capacity overflow");
    php.demand_room(capacity * PACKED_STRIDE);
    // SAFETY: this allocates a header, and at most twice the elements.
    unsafe {
        php.allocating(capacity * 2 * PACKED_STRIDE, move || {
            let table = sys::_zend_new_array(capacity as u32);
            sys::zend_hash_real_init_packed(table);
            table
        })
    }
}

/// The least room that the engine gives an array.
const SMALLEST: usize = 8;

/// What the engine's two calls in [`allocate`] make for a short list.
#[inline(always)]
fn allocate_smallest(php: Php<'_>) -> *mut zend_array {
    // SAFETY: a packed array has two chains, which stay empty.
    unsafe { super::record::lay_out(php, sys::HASH_FLAG_PACKED, 2, SMALLEST, PACKED_STRIDE) }
}

/// `table` is null, or is packed and full with `len` elements.
#[cold]
#[inline(never)]
unsafe fn grow(php: Php<'_>, table: *mut zend_array, len: usize) -> *mut zend_array {
    if table.is_null() {
        return allocate_smallest(php);
    }
    assert!(len < MAX_LEN, "capacity overflow");
    php.demand_room(len * PACKED_STRIDE);
    // SAFETY: the caller's contract. After a bailout the table is never freed or read.
    unsafe {
        publish(table, len);
        php.allocating(len * 2 * PACKED_STRIDE, move || sys::zend_hash_packed_grow(table));
    }
    table
}

/// `table` is packed, and its first `len` elements are written.
#[inline(always)]
unsafe fn publish(table: *mut zend_array, len: usize) {
    // SAFETY: the caller's contract.
    unsafe {
        (*table).nNumUsed = len as u32;
        (*table).nNumOfElements = len as u32;
        (*table).nNextFreeElement = len as i64;
    }
}
