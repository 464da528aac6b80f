//! An object's table of properties, whose keys are mangled and whose declared entries point into the object.

use std::mem::{offset_of, size_of};
use std::ops::Range;
use std::ptr;

use crate::error::{Error, Result};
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

/// A new table in which each property with hooks stands as its declaration. The engine's function for this
/// crashes in some releases, 8.5.9 among them, on a virtual property that has no hooks. This may bail out.
#[cfg(php84)]
pub(super) unsafe fn with_hooks(object: *mut zend_object) -> *mut HashTable {
    // SAFETY: the object is live, its class's table holds pointers to declarations, and no PHP code runs.
    unsafe {
        let table = sys::_zend_new_array_0();
        for entry in entries(sys::zend_std_get_properties(object)).filter(|entry| !entry.name.is_null()) {
            sys::zval_add_ref(sys::zend_hash_update(table, entry.name, entry.value));
        }
        for entry in entries(&raw mut (*(*object).ce).properties_info) {
            let info = &*(*entry.value).value.ptr.cast::<sys::zend_property_info>();
            if !info.hooks.is_null() {
                sys::zend_hash_update(table, info.name, entry.value);
            }
        }
        table
    }
}

/// The values of the properties whose slot, or lack of one, is `wanted`.
pub(super) fn stored<'r>(object: &Object<'r>, wanted: impl Fn(Option<usize>) -> bool) -> Array<'r> {
    let mut properties = Array::new(object.php());
    // SAFETY: the keys are distinct, so no value is released and no PHP code runs.
    unsafe {
        for entry in entries(of(object)).filter(|entry| !entry.is_unset() && wanted(entry.slot(object))) {
            properties.insert_value(entry.key(), Value::read(entry.value).into_owned());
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
pub(super) fn unmangle(key: &[u8]) -> (Option<&[u8]>, &[u8]) {
    // The name of an anonymous class has a NUL in it too.
    match (key, key.iter().rposition(|&byte| byte == 0)) {
        ([0, ..], Some(end @ 1..)) => (Some(&key[1..end]), &key[end + 1..]),
        _ => (None, key),
    }
}

impl<'r, T: crate::class::PhpClass> crate::class::Instance<'r, T> {
    /// The properties that the engine stores, a subclass's and dynamic ones included, for `__serialize`.
    /// The keys are those of `get_mangled_object_vars`.
    pub fn saved_properties(&self) -> Array<'r> {
        stored(self, |_| true)
    }

    /// Writes one of [`saved_properties`](Self::saved_properties) back, for `__unserialize`.
    /// It is checked as an assignment in the class that declares the property would be.
    pub fn restore_property<'k>(&self, key: impl Into<Key<'k>>, value: &Value<'r>) -> Result<()> {
        let (php, key) = (self.php(), key.into());
        let digits = key.as_int().map(|index| index.to_string()).unwrap_or_default();
        let (owner, name) = unmangle(key.as_bytes().unwrap_or(digits.as_bytes()));
        let name = Str::new(php, name);
        let scope = declaring_class(self.class(), owner, &name)?;
        let (scope, object, name, value) = (scope.as_ptr(), self.as_ptr(), name.as_ptr(), value.as_ptr());
        // SAFETY: the engine copies the value.
        unsafe { php.attempt(move || sys::zend_update_property_ex(scope, object, name, value)) }
    }
}

/// The class in whose scope a saved property is written. `owner` is the first part of its key.
fn declaring_class<'r>(class: Class<'r>, owner: Option<&[u8]>, name: &Str<'r>) -> Result<Class<'r>> {
    // SAFETY: the classes are linked, and their tables of properties hold pointers.
    unsafe {
        let lineage = std::iter::successors(Some(class.as_ptr()), |&class| {
            ptr::NonNull::new((*class).__bindgen_anon_1.parent).map(ptr::NonNull::as_ptr)
        });
        let class = match owner {
            None | Some(b"*") => class.as_ptr(),
            Some(owner) => { lineage }
                .find(|&class| Str::borrow_raw(&(*class).name).as_bytes().eq_ignore_ascii_case(owner))
                .ok_or_else(|| {
                    let (owner, name) =
                        (String::from_utf8_lossy(owner), String::from_utf8_lossy(name.as_bytes()));
                    Error::msg(format!("Cannot restore {owner}::${name} in an object of class {class:?}"))
                })?,
        };
        let info = sys::zend_hash_find(&raw const (*class).properties_info, name.as_ptr()).as_ref();
        Ok(Class::from_raw(info.map_or(class, |info| (*info.value.ptr.cast::<sys::zend_property_info>()).ce)))
    }
}
