//! The context in which things are registered.

use std::ffi::c_int;
use std::mem::{self, size_of};

use crate::engine::bailout;
use crate::sys::{self, zend_string, zval};
use crate::value::{Constant, counted};

/// Why the module cannot start.
pub(crate) type Failure = String;

/// Proof that the module is starting, which [`Lifecycle::startup`](crate::Lifecycle::startup) is given.
pub struct Startup {
    pub(crate) module_number: c_int,
    pub(super) thread_bound: std::marker::PhantomData<*mut ()>,
}

impl Startup {
    /// Runs engine calls, which bail out on a fatal error when the module is loaded by `dl()`.
    ///
    /// # Safety
    /// As for [`bailout::guard`].
    pub(crate) unsafe fn guard<R, F: FnOnce() -> R>(&self, call: F) -> Result<R, Failure> {
        const { assert!(!mem::needs_drop::<(F, R)>(), "a bailout would skip a destructor") };
        let (mut call, mut result) = (Some(call), None);
        // SAFETY: the caller's contract.
        unsafe { guard_one_copy(&mut || result = call.take().map(|call| call())) };
        result.ok_or_else(fatal_error)
    }

    /// A string that needs no counting and lives as long as the module's classes.
    pub(crate) fn intern(&self, bytes: impl AsRef<[u8]>) -> Result<*mut zend_string, Failure> {
        self.intern_bytes(bytes.as_ref())
    }

    #[inline(never)]
    fn intern_bytes(&self, bytes: &[u8]) -> Result<*mut zend_string, Failure> {
        // SAFETY: the hook is always set. Under `dl()` opcache's gives a plain persistent string, which is ours.
        unsafe {
            let intern = sys::zend_string_init_interned.unwrap_unchecked();
            let string = self.guard(|| intern(bytes.as_ptr().cast(), bytes.len(), true))?;
            if !counted::is_immutable(string) {
                sys::zend_string_hash_func(string);
                (*string).gc.u.type_info |= sys::IS_STR_INTERNED;
            }
            Ok(string)
        }
    }

    /// `constant` as an immutable value, which all threads can share.
    #[inline]
    pub(super) fn freeze(&self, constant: &Constant) -> Result<zval, Failure> {
        // SAFETY: all zeros is UNDEF.
        let mut value: zval = unsafe { mem::zeroed() };
        value.u1.type_info = match constant {
            Constant::Null => sys::IS_NULL,
            Constant::Bool(truth) => sys::IS_FALSE + u32::from(*truth),
            Constant::Int(number) => {
                value.value.lval = *number;
                sys::IS_LONG
            }
            Constant::Float(number) => {
                value.value.dval = *number;
                sys::IS_DOUBLE
            }
            Constant::String(bytes) => {
                value.value.str_ = self.intern(bytes)?;
                sys::IS_STRING
            }
            Constant::Case { .. } => return self.freeze_expression(constant),
            _ if constant.has_cases() => return self.freeze_expression(constant),
            Constant::List(items) => {
                value.value.arr = self.freeze_list(items)?;
                sys::IS_ARRAY
            }
        };
        Ok(value)
    }

    #[inline]
    fn freeze_list(&self, items: &[Constant]) -> Result<*mut sys::zend_array, Failure> {
        if items.is_empty() {
            return Ok((&raw const sys::zend_empty_array).cast_mut());
        }
        let mut items = items.iter().map(|item| self.freeze(item)).collect::<Result<Vec<_>, _>>()?;
        let array = malloc(size_of::<sys::zend_array>()).cast();
        // SAFETY: the table is persistent and is never freed. An immutable array has a count of 2.
        unsafe {
            self.guard(|| {
                sys::_zend_hash_init(array, items.len() as u32, None, true);
                for item in &mut items {
                    sys::zend_hash_next_index_insert(array, item);
                }
            })?;
            (*array).gc.refcount = 2;
            (*array).gc.u.type_info |= sys::IS_ARRAY_IMMUTABLE | sys::GC_NOT_COLLECTABLE;
        }
        Ok(array)
    }
}

/// [`bailout::guard`], compiled once for all of startup.
#[inline(never)]
unsafe fn guard_one_copy(call: &mut dyn FnMut()) {
    // SAFETY: the contract of `Startup::guard`. A bailout stays pending.
    let _ = unsafe { bailout::guard(call) };
}

#[cold]
#[inline(never)]
fn fatal_error() -> Failure {
    "PHP raised a fatal error".to_owned()
}

/// Memory that the engine may `free`.
pub(super) fn malloc(bytes: usize) -> *mut std::ffi::c_void {
    unsafe extern "C" {
        safe fn calloc(count: usize, size: usize) -> *mut std::ffi::c_void;
    }
    let memory = calloc(1, bytes);
    assert!(!memory.is_null(), "out of memory");
    memory
}

unsafe extern "C" {
    /// Frees what the engine allocated as persistent.
    pub(super) fn free(memory: *mut std::ffi::c_void);
}
