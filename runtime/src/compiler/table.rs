//! Reads the engine's strings and hash tables without a token, and without counting references.

use std::{iter, ptr, slice};

use super::ConstKey;
use crate::sys::{self, HashTable, zend_string, zval};
use crate::value::{Str, Value};

/// The bytes of a string, or `None` for null.
///
/// # Safety
/// The string lives, unchanged, for `'a`.
#[inline]
pub(super) unsafe fn bytes<'a>(string: *mut zend_string) -> Option<&'a [u8]> {
    // SAFETY: the caller's contract.
    (!string.is_null())
        .then(|| unsafe { slice::from_raw_parts(Str::borrow_raw(&string).data(), (*string).len) })
}

/// The name of a class, without what follows the NUL in that of an anonymous one.
///
/// # Safety
/// The class is null, or lives for `'a`.
#[inline]
pub(super) unsafe fn class_name<'a>(class: *const sys::zend_class_entry) -> Option<&'a [u8]> {
    // SAFETY: the caller's contract.
    unsafe { if class.is_null() { None } else { bytes((*class).name)?.split(|&byte| byte == 0).next() } }
}

/// The elements of a C array, which may be null if it is empty.
///
/// # Safety
/// The array lives, unchanged, for `'a`.
pub(super) unsafe fn items<'a, T>(first: *const T, count: impl TryInto<usize>) -> &'a [T] {
    // SAFETY: the caller's contract.
    if first.is_null() { &[] } else { unsafe { slice::from_raw_parts(first, count.try_into().unwrap_or(0)) } }
}

/// The keys and values of a table, in order.
///
/// # Safety
/// The table is unchanged while the iterator is used, and its keys live for `'a`.
pub(super) unsafe fn entries<'a>(table: *mut HashTable) -> impl Iterator<Item = (ConstKey<'a>, *mut zval)> {
    let mut position = 0;
    // SAFETY: the caller's contract. None of these calls writes to the table.
    iter::from_fn(move || unsafe {
        let value = sys::zend_hash_get_current_data_ex(table, &raw mut position);
        if value.is_null() {
            return None;
        }
        let (mut string, mut number) = (ptr::null_mut(), 0);
        sys::zend_hash_get_current_key_ex(table, &raw mut string, &raw mut number, &raw mut position);
        sys::zend_hash_move_forward_ex(table, &raw mut position);
        Some((bytes(string).map_or(ConstKey::Int(number as i64), ConstKey::String), value))
    })
}

/// The pointers that a table of functions or classes has gained since it had `count` entries, aliases aside.
///
/// # Safety
/// The table is live.
pub(super) unsafe fn added<T>(table: *mut HashTable, count: u32) -> Vec<*mut T> {
    let (mut position, mut pointers) = (0, Vec::new());
    // SAFETY: the caller's contract; the table has at least as many entries as are read.
    unsafe {
        sys::zend_hash_internal_pointer_end_ex(table, &raw mut position);
        for _ in count..(*table).nNumOfElements {
            let value = sys::zend_hash_get_current_data_ex(table, &raw mut position);
            pointers.extend((Value::tag_of(value) == sys::IS_PTR).then(|| (*value).value.ptr.cast::<T>()));
            sys::zend_hash_move_backwards_ex(table, &raw mut position);
        }
    }
    pointers.reverse();
    pointers
}
