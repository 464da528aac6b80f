//! Calls that go to `__call` or `__callStatic`.

use std::mem::{self, ManuallyDrop};
use std::{ptr, slice};

use super::arguments::Prepared;
use super::incoming::first_argument;
use super::target::{Target, flags_of, trampoline};
use crate::engine::Php;
use crate::error::boundary;
use crate::sys::{
    self, zend_class_entry, zend_execute_data, zend_function, zend_internal_arg_info, zend_string, zval,
};
use crate::value::{Array, Str, Value};

/// A name, and the class whose magic method is given it. It does not keep the name alive.
#[derive(Clone, Copy)]
pub(super) struct Forward {
    pub(super) class: *mut zend_class_entry,
    pub(super) name: ptr::NonNull<zend_string>,
    is_static: bool,
}

/// `...$arguments`.
const PARAMETER: &zend_internal_arg_info = &zend_internal_arg_info {
    name: c"arguments".as_ptr(),
    type_: sys::zend_type { ptr: ptr::null_mut(), type_mask: sys::HOWDAH_IS_VARIADIC_BIT },
    default_value: ptr::null(),
};

impl Forward {
    /// `function` is live, and is a trampoline of a magic method or a copy of [`function`](Self::function).
    pub(super) unsafe fn of(function: *const zend_function) -> Self {
        // SAFETY: the caller's contract. Both have a name.
        unsafe {
            Self {
                class: (*function).common.scope,
                name: ptr::NonNull::new_unchecked((*function).common.function_name),
                is_static: flags_of(function) & sys::ZEND_ACC_STATIC != 0,
            }
        }
    }

    /// A function for one call. The name must be live.
    #[inline]
    pub(super) unsafe fn trampoline(self, php: Php<'_>) -> *mut zend_function {
        // SAFETY: the caller's contract, and the class has that magic method.
        unsafe { trampoline(php, self.class, self.name.as_ptr(), self.is_static) }
    }

    /// A function for a closure to copy. The engine has one too, but makes it only by looking the name up again.
    #[inline]
    pub(super) fn function(self) -> zend_function {
        // SAFETY: the fields that are not set here may be zero. The engine never writes to the parameter.
        unsafe {
            let mut function: zend_function = mem::zeroed();
            let internal = &mut function.internal_function;
            internal.type_ = sys::ZEND_INTERNAL_FUNCTION as u8;
            internal.fn_flags =
                sys::ZEND_ACC_VARIADIC | if self.is_static { sys::ZEND_ACC_STATIC } else { 0 };
            (internal.scope, internal.function_name) = (self.class, self.name.as_ptr());
            internal.arg_info = ptr::from_ref(PARAMETER).cast_mut();
            internal.handler = Some(hand_on);
            function
        }
    }
}

/// Whether a callable itself names the object or the class of its live `target`, and so takes neither from a scope.
#[inline]
pub(super) unsafe fn is_spelled_out(callable: &Value<'_>, target: Target) -> bool {
    let element = |index| callable.as_array().and_then(|pair| pair.get(index));
    let (receiver, method) = (element(0), element(1));
    if method.as_deref().and_then(Value::as_string).is_some_and(|name| name.as_bytes().contains(&b':')) {
        return false;
    }
    let receiver = receiver.as_deref().unwrap_or(callable);
    let Some(text) = receiver.as_string().map(Str::as_bytes) else {
        return receiver.as_object().is_some_and(|object| object.as_ptr() == target.object);
    };
    let class =
        text.strip_prefix(b"\\").unwrap_or(text).split(|&byte| byte == b':').next().unwrap_or_default();
    // SAFETY: the caller's contract.
    let called = unsafe { target.class.as_ref().map(|class| Str::borrow_raw(&class.name)) };
    target.object.is_null() && called.is_some_and(|called| class.eq_ignore_ascii_case(called.as_bytes()))
}

#[inline]
unsafe extern "C" fn hand_on(frame: *mut zend_execute_data, result: *mut zval) {
    // SAFETY: the engine calls this for a closure of a `Forward`. The frame keeps that closure, its object and the
    // arguments alive, and the arguments are only passed on.
    unsafe {
        boundary::enter(|php| {
            let this = &(*frame).This;
            let has_names = this.u1.type_info & sys::ZEND_CALL_HAS_EXTRA_NAMED_PARAMS != 0;
            let arguments = Prepared {
                positional: slice::from_raw_parts(
                    first_argument(frame).cast::<Value>(),
                    this.u2.num_args as usize,
                ),
                rest: has_names
                    .then(|| (*ManuallyDrop::new(Array::from_raw((*frame).extra_named_params))).clone()),
                has_references: false,
            };
            let (object, class) = match Value::tag_of(this) {
                sys::IS_OBJECT => (this.value.obj, (*this.value.obj).ce),
                _ => (ptr::null_mut(), this.value.ce),
            };
            let target = Target { function: Forward::of((*frame).func).trampoline(php), object, class };
            target.call_through_engine(php, None, arguments).map(|value| value.write_to(result))
        });
    }
}
