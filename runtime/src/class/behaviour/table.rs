//! An object's table of properties, whose keys are mangled and whose declared entries point into the object.

use std::mem::{offset_of, size_of};
use std::ops::Range;
use std::ptr;

use crate::engine::Php;
use crate::sys::{self, HashTable, zend_object, zend_string, zval};
use crate::value::{Array, Class, Key, Object, Str, Value};

/// One entry of a table. It is good until the table changes.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Null for an integer key.
    pub(super) name: *mut zend_string,
    pub(super) index: u64,
    pub(super) value: *mut zval,
}

impl Entry {
    /// The number of the object's slot that the entry points to, if it is a declared property.
    pub(super) unsafe fn slot(self, object: &Object<'_>) -> Option<usize> {
        // SAFETY: the entry is good.
        unsafe {
            let first = object.as_ptr().addr() + offset_of!(zend_object, properties_table);
            (Value::tag_of(self.value) == sys::IS_INDIRECT)
                .then(|| (*self.value).value.zv.addr().wrapping_sub(first) / size_of::<zval>())
        }
    }

    /// Whether it is a declared property that has no value.
    pub(super) unsafe fn is_unset(self) -> bool {
        // SAFETY: the entry is good.
        unsafe {
            Value::tag_of(self.value) == sys::IS_INDIRECT
                && Value::tag_of((*self.value).value.zv) == sys::IS_UNDEF
        }
    }

    /// Whether it stands for a virtual property that has only a `set` hook.
    pub(super) unsafe fn is_write_only(self) -> bool {
        // SAFETY: the entry is good, and a pointer in such a table is to a declaration.
        #[cfg(php84)]
        unsafe {
            if Value::tag_of(self.value) == sys::IS_PTR {
                let info = &*(*self.value).value.ptr.cast::<sys::zend_property_info>();
                return info.flags & sys::ZEND_ACC_VIRTUAL != 0 && !has_get_hook(info);
            }
        }
        false
    }

    /// What an array would hold of it: the PHP reference, if something else shares that, or else the value.
    pub(super) unsafe fn share<'r>(self, _: Php<'r>) -> Value<'r> {
        // SAFETY: the entry is good. A `Value` can own a reference, as long as it is only stored or dropped.
        unsafe {
            let slot = if Value::tag_of(self.value) == sys::IS_INDIRECT {
                (*self.value).value.zv
            } else {
                self.value
            };
            if Value::tag_of(slot) != sys::IS_REFERENCE || (*(*slot).value.ref_).gc.refcount == 1 {
                return Value::read(slot).into_owned();
            }
            (*(*slot).value.ref_).gc.refcount += 1;
            Value::from_pointer((*slot).value.ref_, sys::IS_REFERENCE_EX)
        }
    }

    #[inline]
    pub(super) unsafe fn key(&self) -> Key<'_> {
        if self.name.is_null() {
            (self.index as i64).into()
        } else {
            // SAFETY: the entry is good.
            unsafe { Str::borrow_raw(&self.name) }.into()
        }
    }
}

/// The entries of `table`, which may be null, and does not change meanwhile.
pub(super) unsafe fn entries(table: *mut HashTable) -> impl Iterator<Item = Entry> {
    let mut position = 0;
    // SAFETY: the caller's contract.
    std::iter::from_fn(move || unsafe {
        let table = ptr::NonNull::new(table)?.as_ptr();
        let value = ptr::NonNull::new(sys::zend_hash_get_current_data_ex(table, &raw mut position))?.as_ptr();
        let (mut name, mut index) = (ptr::null_mut(), 0);
        sys::zend_hash_get_current_key_ex(table, &mut name, &mut index, &raw mut position);
        sys::zend_hash_move_forward_ex(table, &mut position);
        Some(Entry { name, index, value })
    })
}

/// The engine's table for `object`, which is good until PHP code runs.
#[inline]
pub(super) fn of(object: &Object<'_>) -> *mut HashTable {
    let raw = object.as_ptr();
    // SAFETY: the object's class descends from one of ours, so it is not lazy and this only allocates.
    unsafe { object.php().allocating(usize::MAX, move || sys::zend_std_get_properties(raw)) }
}

#[cfg(php84)]
pub(super) fn has_get_hook(info: &sys::zend_property_info) -> bool {
    // SAFETY: a declaration has no hooks or a place for each, and `get` is the first.
    unsafe { info.hooks.as_ref().is_some_and(|get| !get.is_null()) }
}

/// The values of the properties whose slot, or lack of one, is `wanted`. References stay references.
pub(super) fn stored<'r>(object: &Object<'r>, wanted: impl Fn(Option<usize>) -> bool) -> Array<'r> {
    let mut properties = Array::new(object.php());
    // SAFETY: the keys are distinct, so no value is released and no PHP code runs.
    unsafe {
        for entry in entries(of(object)).filter(|entry| !entry.is_unset() && wanted(entry.slot(object))) {
            properties.insert_value(entry.key(), entry.share(object.php()));
        }
    }
    properties
}

/// The numbers of the slots that `class` has and its parent has not.
pub(super) fn slots_added_by(class: Class<'_>) -> Range<usize> {
    // SAFETY: the class is linked.
    unsafe {
        let parent = (*class.as_ptr()).__bindgen_anon_1.parent.as_ref();
        parent.map_or(0, |parent| parent.default_properties_count as usize)
            ..(*class.as_ptr()).default_properties_count as usize
    }
}

/// Splits `"\0Class\0name"` and `"\0*\0name"`. A public name has no first part.
#[inline]
pub(super) fn unmangle(key: &[u8]) -> (Option<&[u8]>, &[u8]) {
    // The name of an anonymous class has a NUL in it too.
    match (key, key.iter().rposition(|&byte| byte == 0)) {
        ([0, ..], Some(end @ 1..)) => (Some(&key[1..end]), &key[end + 1..]),
        _ => (None, key),
    }
}
