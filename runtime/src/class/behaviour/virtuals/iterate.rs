//! `foreach` over the properties of an object that has virtual ones.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::{ptr, vec};

use crate::class::PhpClass;
use crate::class::behaviour::table;
use crate::class::behaviour::view::{Viewer, view};
use crate::class::behaviour::walk::{self, Walk};
use crate::engine::globals::cg;
use crate::error::{Error, Result, boundary};
use crate::literal;
use crate::sys::{self, zend_class_entry, zend_object_iterator, zval};
use crate::value::{Class, Object, Str, Value};

/// Takes the names when the loop starts, and reads each property when its turn comes.
struct Properties<T>(PhantomData<T>);

impl<T: PhpClass> Walk for Properties<T> {
    type Cursor = vec::IntoIter<Vec<u8>>;

    unsafe fn start(object: &Object<'_>) -> Result<Self::Cursor> {
        let raw = object.as_ptr();
        // SAFETY: the object is an instance of `T`, and the table lives until the names are copied.
        unsafe {
            let table = view::<T>(object, Viewer::Loop, move || {
                #[cfg(php84)]
                if (*(*raw).ce).num_hooked_props != 0 {
                    return table::with_hooks(raw);
                }
                sys::zend_std_get_properties_for(raw, sys::ZEND_PROP_PURPOSE_ARRAY_CAST)
            })?;
            let mut seen = std::collections::BTreeSet::new();
            let keys = table.entries().filter(|entry| !entry.name.is_null() && !entry.is_write_only());
            let names = keys.map(|entry| table::unmangle(Str::borrow_raw(&entry.name).as_bytes()).1.to_vec());
            Ok(names.filter(|name| seen.insert(name.clone())).collect::<Vec<_>>().into_iter())
        }
    }

    /// A property that the loop's code cannot see does not exist for it.
    unsafe fn step<'r>(object: &Object<'r>, names: &mut Self::Cursor) -> Result<Option<[Value<'r>; 2]>> {
        let (php, raw) = (object.php(), object.as_ptr());
        for name in names {
            let name = Str::new(php, name);
            let (text, question) = (name.as_ptr(), sys::ZEND_PROPERTY_EXISTS as c_int);
            // SAFETY: every object has this handler, and both handles are live.
            unsafe {
                let has = (*(*raw).handlers).has_property.unwrap_unchecked();
                if has_get_hook(raw, text)
                    || php.attempt(move || has(raw, text, question, ptr::null_mut()))? != 0
                {
                    let value = super::read(object, ptr::null_mut(), text)?;
                    return Ok(Some([name.into(), value]));
                }
            }
        }
        Ok(None)
    }
}

/// Whether the running code finds a property with a `get` hook, which has a value whatever is stored.
#[cfg(php84)]
unsafe fn has_get_hook(object: *mut sys::zend_object, name: *mut sys::zend_string) -> bool {
    // SAFETY: both are live. A silent look-up gives null or -1 if the code sees no such property.
    unsafe {
        let info = sys::zend_get_property_info((*object).ce, name, 1);
        !info.is_null() && info.addr() != usize::MAX && table::has_get_hook(&*info)
    }
}

#[cfg(not(php84))]
unsafe fn has_get_hook(_: *mut sys::zend_object, _: *mut sys::zend_string) -> bool {
    false
}

/// Gives `class`, a PHP class with hooks, the iterator of `ancestor`, its nearest Rust class.
///
/// Hooks get a class the engine's iterator, which skips our virtual properties or, in 8.5.9, crashes on them.
/// Nothing of ours runs while a subclass is linked, so this waits for its first object.
#[cfg(php84)]
#[cold]
pub(in crate::class) unsafe fn reclaim_iterator(
    class: *mut zend_class_entry,
    ancestor: *mut zend_class_entry,
) {
    use std::ffi::c_void;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    unsafe extern "C" {
        fn zend_hooked_object_get_iterator(
            class: *mut zend_class_entry,
            object: *mut zval,
            by_reference: c_int,
        ) -> *mut zend_object_iterator;
        fn mprotect(start: *mut c_void, length: usize, protection: c_int) -> c_int;
    }
    const READ_AND_WRITE: c_int = 3;

    // SAFETY: both classes are linked. Whoever shares the class through opcache has the ancestor at the same
    // address, and would write the same value.
    unsafe {
        let place = &raw mut (*class).get_iterator;
        let iterator = AtomicUsize::from_ptr(place.cast());
        let Some(own) = (*ancestor).get_iterator else { return };
        if iterator.load(Relaxed) != zend_hooked_object_get_iterator as *const () as usize {
            return;
        }
        if (*class).ce_flags & sys::ZEND_ACC_IMMUTABLE != 0 {
            // This is for `opcache.protect_memory`, which protects the page again after its own next write.
            let page = sys::zend_get_page_size();
            mprotect(place.map_addr(|address| address / page * page).cast(), page, READ_AND_WRITE);
        }
        iterator.store(own as usize, Relaxed);
    }
}

/// A subclass that is `Traversable` can inherit this too, and is sent on to its methods.
pub(super) unsafe extern "C" fn get_iterator<T: PhpClass>(
    class: *mut zend_class_entry,
    object: *mut zval,
    by_reference: c_int,
) -> *mut zend_object_iterator {
    // SAFETY: the object is an instance of `T`. `InternalIterator` has the engine's function for an `Iterator`.
    unsafe {
        let is_a = |interface| Class::from_raw(class).is_a(Class::from_raw(interface));
        if is_a(sys::zend_ce_aggregate) {
            return sys::zend_user_it_get_new_iterator(class, object, by_reference);
        }
        if is_a(sys::zend_ce_iterator) {
            let name = literal!("internaliterator").as_ptr();
            let donor = (*sys::zend_hash_find((*cg()).class_table, name)).value.ce;
            return (*donor).get_iterator.unwrap_unchecked()(class, object, by_reference);
        }
        if by_reference != 0 {
            boundary::enter(|_| {
                let name = T::cell().virtuals().first().map_or("", |property| property.name.as_str());
                Err::<(), _>(Error::misuse(format!(
                    "Cannot create reference to property {:?}::${name}",
                    Class::from_raw(class)
                )))
            });
            return ptr::null_mut();
        }
        walk::get_iterator::<Properties<T>>(class, object, 0)
    }
}
