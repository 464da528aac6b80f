//! The handlers of `$object[$key]`, which make no method call unless a subclass overrides the method.
//!
//! In each, `object` is an instance of `T` and the zvals are live. `offset` is null for `$object[]`.
//! Each is compiled twice: for an `int` offset in the class itself, and for everything.

use std::ffi::c_int;
use std::ptr;

use super::Behaviours;
use super::dimensions::{
    ArrayAccess, existing, no_append, offset_exists, offset_get, offset_set, offset_unset,
};
use super::pin::{Pinned, Receiver};
use crate::engine::Php;
use crate::error::boundary;
use crate::sys::{self, zend_object, zend_object_handlers, zval};
use crate::value::Value;

impl Behaviours {
    /// `ArrayAccess`.
    pub const fn indexed<T: ArrayAccess>(mut self) -> Self {
        self.dimensions = Some(|handlers: &mut zend_object_handlers| {
            handlers.read_dimension = Some(read::<T, true>);
            handlers.write_dimension = Some(write::<T, true>);
            handlers.has_dimension = Some(has::<T, true>);
            handlers.unset_dimension = Some(unset::<T, true>);
        });
        self.with_handlers()
    }
}

/// Whether the class of `$object` overrides a method of `ArrayAccess` that `T` declares.
macro_rules! is_overridden {
    ($object:ident, $field:ident, $name:literal) => {
        (*$object).ce != T::cell().entry() && {
            #[cfg(php82)]
            let scope = (*(*(*(*$object).ce).arrayaccess_funcs_ptr).$field).common.scope;
            #[cfg(not(php82))]
            let scope = super::count::scope_of((*$object).ce, crate::literal!($name));
            scope != T::cell().entry()
        }
    };
}

/// Whether the handler for `int` offsets will do.
#[inline(always)]
unsafe fn is_simple<T: ArrayAccess>(object: *mut zend_object, offset: *mut zval) -> bool {
    // SAFETY: see above.
    unsafe {
        !offset.is_null() && (*offset).u1.type_info == sys::IS_LONG && (*object).ce == T::cell().entry()
    }
}

#[inline(always)]
unsafe fn pin<const INT: bool>(php: Php<'_>, offset: *mut zval) -> Pinned<'_> {
    // SAFETY: see above.
    unsafe { if INT { Value::int(php, (*offset).value.lval).into() } else { Pinned::value(php, offset) } }
}

#[inline(never)]
unsafe extern "C" fn read<T: ArrayAccess, const INT: bool>(
    object: *mut zend_object,
    offset: *mut zval,
    mode: c_int,
    result: *mut zval,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        if INT && !is_simple::<T>(object, offset) {
            return read::<T, false>(object, offset, mode, result);
        }
        if mode == sys::BP_VAR_IS as c_int
            || !INT && (offset.is_null() || is_overridden!(object, zf_offsetget, "offsetget"))
        {
            return read_unusually::<T>(object, offset, mode, result);
        }
        let done = boundary::enter(|php| {
            offset_get::<T>(Receiver::new(php, object).instance(), &pin::<INT>(php, offset))?
                .write_to(result);
            Ok(result)
        });
        done.unwrap_or_default()
    }
}

#[inline(never)]
unsafe extern "C" fn read_unusually<T: ArrayAccess>(
    object: *mut zend_object,
    offset: *mut zval,
    mode: c_int,
    result: *mut zval,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        if is_overridden!(object, zf_offsetget, "offsetget")
            || !offset.is_null() && is_overridden!(object, zf_offsetexists, "offsetexists")
        {
            return sys::zend_std_read_dimension(object, offset, mode, result);
        }
        let done = boundary::enter(|php| {
            let this = Receiver::new(php, object);
            let offset = Pinned::value(php, ptr::NonNull::new(offset).ok_or_else(no_append::<T>)?.as_ptr());
            existing::<T>(this.instance(), &offset)?.unwrap_or_else(|| Value::null(php)).write_to(result);
            Ok(result)
        });
        done.unwrap_or_default()
    }
}

#[inline(never)]
unsafe extern "C" fn write<T: ArrayAccess, const INT: bool>(
    object: *mut zend_object,
    offset: *mut zval,
    value: *mut zval,
) {
    // SAFETY: see above.
    unsafe {
        if INT && !(is_simple::<T>(object, offset) && Value::is_plain(value)) {
            return write::<T, false>(object, offset, value);
        }
        if !INT && is_overridden!(object, zf_offsetset, "offsetset") {
            return sys::zend_std_write_dimension(object, offset, value);
        }
        boundary::enter(|php| {
            if !INT && offset.is_null() {
                let value = Value::read(value).into_owned();
                return offset_set::<T>(Receiver::new(php, object).instance(), None, value);
            }
            let (offset, value) = (pin::<INT>(php, offset), Value::read(value).into_owned());
            offset_set::<T>(Receiver::new(php, object).instance(), Some(&offset), value)
        });
    }
}

/// With `must_be_true`, this answers `!empty()`.
#[inline(never)]
unsafe extern "C" fn has<T: ArrayAccess, const INT: bool>(
    object: *mut zend_object,
    offset: *mut zval,
    must_be_true: c_int,
) -> c_int {
    // SAFETY: see above.
    unsafe {
        if must_be_true != 0 {
            return is_filled::<T>(object, offset);
        }
        if INT && !is_simple::<T>(object, offset) {
            return has::<T, false>(object, offset, 0);
        }
        if !INT && is_overridden!(object, zf_offsetexists, "offsetexists") {
            return sys::zend_std_has_dimension(object, offset, 0);
        }
        let exists = boundary::enter(|php| {
            offset_exists::<T>(Receiver::new(php, object).instance(), &pin::<INT>(php, offset))
        });
        exists.unwrap_or(false).into()
    }
}

#[inline(never)]
unsafe extern "C" fn is_filled<T: ArrayAccess>(object: *mut zend_object, offset: *mut zval) -> c_int {
    // SAFETY: see above.
    unsafe {
        let asks_override = is_overridden!(object, zf_offsetexists, "offsetexists");
        if T::EMPTY_CALLS_OVERRIDE && (asks_override || is_overridden!(object, zf_offsetget, "offsetget")) {
            return sys::zend_std_has_dimension(object, offset, 1);
        }
        let filled = boundary::enter(|php| {
            let (this, offset) = (Receiver::new(php, object), Pinned::value(php, offset));
            if asks_override {
                let offset = offset.as_ptr();
                return php.attempt(move || sys::zend_std_has_dimension(object, offset, 0) != 0);
            }
            existing::<T>(this.instance(), &offset)?.map_or(Ok(false), |element| super::is_true(&element))
        });
        filled.unwrap_or(false).into()
    }
}

#[inline(never)]
unsafe extern "C" fn unset<T: ArrayAccess, const INT: bool>(object: *mut zend_object, offset: *mut zval) {
    // SAFETY: see above.
    unsafe {
        if INT && !is_simple::<T>(object, offset) {
            return unset::<T, false>(object, offset);
        }
        if !INT && is_overridden!(object, zf_offsetunset, "offsetunset") {
            return sys::zend_std_unset_dimension(object, offset);
        }
        boundary::enter(|php| {
            offset_unset::<T>(Receiver::new(php, object).instance(), &pin::<INT>(php, offset))
        });
    }
}
