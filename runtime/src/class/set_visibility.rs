//! `protected(set)` and `private(set)` where the engine does not enforce them: on virtual properties, and on
//! every property before PHP 8.4.

use std::ptr::NonNull;

use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::sys::{self, zend_property_info};
use crate::value::Class;

/// Whether the running code may write a property that has one of the two. `verb` is what it is trying to do.
///
/// # Safety
/// `info` is live, and a request is running.
#[inline]
pub(super) unsafe fn check(
    info: *mut zend_property_info,
    is_protected: bool,
    verb: &str,
    name: &str,
) -> Result<()> {
    // SAFETY: the scopes are linked classes, or null.
    let (scope, owner) = unsafe {
        let scope = NonNull::new((*eg()).fake_scope as *mut _)
            .or_else(|| NonNull::new(sys::zend_get_executed_scope()));
        (scope.map(|scope| Class::from_raw(scope.as_ptr())), Class::from_raw((*info).ce))
    };
    if scope.is_some_and(|scope| scope == owner || is_protected && (scope.is_a(owner) || owner.is_a(scope))) {
        return Ok(());
    }
    let visibility = if is_protected { "protected" } else { "private" };
    let scope = scope.map_or_else(|| "global scope".to_owned(), |scope| format!("scope {scope:?}"));
    Err(Error::misuse(format!("Cannot {verb} {visibility}(set) property {owner:?}::${name} from {scope}")))
}

/// The engine keeps the flags without knowing them. Code that may write fills its inline cache as usual, and code
/// that may not is left with an empty one, so it keeps coming back here.
#[cfg(not(php84))]
pub(super) mod backport {
    use std::ffi::{c_int, c_void};
    use std::ptr;

    use crate::class::def::flags;
    use crate::class::{Parent, PhpClass, attached};
    use crate::engine::globals::eg;
    use crate::error::{Result, boundary};
    use crate::sys::{self, zend_object, zend_object_handlers, zend_string, zval};
    use crate::value::{Str, Value};

    type Cache = *mut *mut c_void;

    /// `handlers` are to be those of `T`, and have no behaviour in them yet.
    pub(in crate::class) fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
        handlers.read_property = Some(read::<T>);
        handlers.write_property = Some(write::<T>);
        handlers.get_property_ptr_ptr = Some(address::<T>);
        handlers.unset_property = Some(unset::<T>);
    }

    // In what follows, `object` is a live instance of `T`, `name` is live, and a bailout skips no destructor.

    unsafe fn plain<'a, T: PhpClass>(object: *mut zend_object) -> &'a zend_object_handlers {
        // SAFETY: see above. These handlers are reached only through a block, if the class has those.
        unsafe {
            let block = if T::IS_FOREIGN { attached::block::<T>(object) } else { None };
            &*block.map_or(&raw const sys::std_object_handlers, |block| block.as_ref().previous)
        }
    }

    #[inline]
    unsafe fn permit(object: *mut zend_object, name: *mut zend_string, verb: &str) -> Result<()> {
        // SAFETY: a silent look-up runs no code. It gives null or -1 where there is no property to see.
        unsafe {
            let info = sys::zend_get_property_info((*object).ce, name, 1);
            if info.is_null() || info.addr() == usize::MAX || (*info).flags & flags::SET_MASK == 0 {
                return Ok(());
            }
            let name = String::from_utf8_lossy(Str::borrow_raw(&name).as_bytes());
            super::check(info, (*info).flags & flags::PROTECTED_SET != 0, verb, &name)
        }
    }

    unsafe extern "C" fn write<T: PhpClass>(
        object: *mut zend_object,
        name: *mut zend_string,
        value: *mut zval,
        cache: Cache,
    ) -> *mut zval {
        // SAFETY: see above.
        unsafe {
            if boundary::enter(|_| permit(object, name, "modify")).is_some() {
                return plain::<T>(object).write_property.unwrap_unchecked()(object, name, value, cache);
            }
            // The read of a compound assignment has filled it.
            if !cache.is_null() {
                *cache = ptr::null_mut();
            }
            &raw mut (*eg()).error_zval
        }
    }

    /// With no address, the engine reads and writes instead.
    unsafe extern "C" fn address<T: PhpClass>(
        object: *mut zend_object,
        name: *mut zend_string,
        mode: c_int,
        cache: Cache,
    ) -> *mut zval {
        // SAFETY: see above.
        unsafe {
            let fallback =
                plain::<T>(object).get_property_ptr_ptr.filter(|_| permit(object, name, "").is_ok());
            fallback.map_or(ptr::null_mut(), |fallback| fallback(object, name, mode, cache))
        }
    }

    /// A read in order to write may go on only into an object, and gets a copy of the handle.
    unsafe extern "C" fn read<T: PhpClass>(
        object: *mut zend_object,
        name: *mut zend_string,
        mode: c_int,
        cache: Cache,
        result: *mut zval,
    ) -> *mut zval {
        // SAFETY: see above. The engine returns `result`, or a zval that it keeps.
        unsafe {
            let fallback = plain::<T>(object).read_property.unwrap_unchecked();
            if matches!(mode as u32, sys::BP_VAR_R | sys::BP_VAR_IS) || permit(object, name, "").is_ok() {
                return fallback(object, name, mode, cache, result);
            }
            let copy = boundary::enter(|php| {
                let refusal = permit(object, name, "indirectly modify");
                let found =
                    php.attempt(|| fallback(object, name, sys::BP_VAR_IS as c_int, ptr::null_mut(), result))?;
                let value =
                    if found == result { Value::take(found) } else { Value::read(found).into_owned() };
                if value.as_object().is_none() {
                    refusal?;
                }
                value.write_to(result);
                Ok(result)
            });
            copy.unwrap_or_else(|| &raw mut (*eg()).uninitialized_zval)
        }
    }

    unsafe extern "C" fn unset<T: PhpClass>(object: *mut zend_object, name: *mut zend_string, cache: Cache) {
        // SAFETY: see above.
        unsafe {
            if boundary::enter(|_| permit(object, name, "unset")).is_some() {
                plain::<T>(object).unset_property.unwrap_unchecked()(object, name, cache);
            }
        }
    }
}
