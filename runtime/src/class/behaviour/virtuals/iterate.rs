//! `foreach` over the properties of an object that has virtual ones.

use std::collections::{BTreeSet, VecDeque};
use std::ffi::c_int;
use std::marker::PhantomData;
use std::ptr;

use crate::class::PhpClass;
use crate::class::behaviour::table;
use crate::class::behaviour::view::{Viewer, view};
use crate::class::behaviour::walk::{self, Walk};
use crate::engine::globals::cg;
use crate::error::{Error, Result, boundary};
use crate::literal;
use crate::sys::{self, zend_class_entry, zend_object_iterator, zval};
use crate::value::{Class, Object, Str, Value};

/// Takes the names when the loop starts, and again when they run out. Reads each property when its turn comes.
struct Properties<T>(PhantomData<T>);

#[derive(Default)]
struct Names {
    waiting: VecDeque<Vec<u8>>,
    seen: BTreeSet<Vec<u8>>,
}

impl Names {
    /// The next name of `object`, an instance of `T`.
    unsafe fn next<T: PhpClass>(&mut self, object: &Object<'_>) -> Result<Option<Vec<u8>>> {
        let raw = object.as_ptr();
        // With this purpose, the engine lists properties that have hooks.
        #[cfg(php84)]
        let purpose = sys::ZEND_PROP_PURPOSE_GET_OBJECT_VARS;
        #[cfg(not(php84))]
        let purpose = sys::ZEND_PROP_PURPOSE_ARRAY_CAST;
        if self.waiting.is_empty() {
            // SAFETY: the caller's contract, and the table lives until the names are copied.
            unsafe {
                let table =
                    view::<T>(object, Viewer::Loop, move || sys::zend_std_get_properties_for(raw, purpose))?;
                let keys = table.entries().filter(|entry| !entry.name.is_null() && !entry.is_write_only());
                let names =
                    keys.map(|entry| table::unmangle(Str::borrow_raw(&entry.name).as_bytes()).1.to_vec());
                self.waiting.extend(names.filter(|name| self.seen.insert(name.clone())));
            }
        }
        Ok(self.waiting.pop_front())
    }
}

impl<T: PhpClass> Walk for Properties<T> {
    type Cursor = Names;

    unsafe fn start(_: &Object<'_>) -> Result<Names> {
        Ok(Names::default())
    }

    /// A property that the loop's code cannot see does not exist for it.
    unsafe fn step<'r>(object: &Object<'r>, names: &mut Names) -> Result<Option<[Value<'r>; 2]>> {
        let (php, raw) = (object.php(), object.as_ptr());
        // SAFETY: the object is an instance of `T`. Every object has this handler, and both handles are live.
        unsafe {
            while let Some(name) = names.next::<T>(object)? {
                let name = Str::new(php, name);
                let (text, question) = (name.as_ptr(), sys::ZEND_PROPERTY_EXISTS as c_int);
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
