//! A function that has been looked up, and the call of it.

use std::mem::{self, MaybeUninit};
use std::ptr;

use super::arguments::{Arguments, Prepared};
use super::frame;
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{
    self, zend_class_entry, zend_fcall_info, zend_fcall_info_cache, zend_function, zend_object,
};
use crate::value::{Class, Object, Value};

/// A function with its `$this` or its called class. It keeps none of them alive.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub(super) function: *mut zend_function,
    /// `$this`, or null.
    pub(super) object: *mut zend_object,
    /// `static`, or null.
    pub(super) class: *mut zend_class_entry,
}

impl Target {
    #[inline(always)]
    pub(crate) fn function(function: *mut zend_function) -> Self {
        Self { function, object: ptr::null_mut(), class: ptr::null_mut() }
    }

    /// `function` may be static.
    #[inline(always)]
    pub(crate) fn method(function: *mut zend_function, object: &Object<'_>) -> Self {
        Self { function, object: object.as_ptr(), class: object.class().as_ptr() }
    }

    #[inline(always)]
    pub(crate) fn static_method(function: *mut zend_function, called: Class<'_>) -> Self {
        Self { function, object: ptr::null_mut(), class: called.as_ptr() }
    }

    /// Calls the function, whatever its visibility. A trampoline is used up.
    ///
    /// # Safety
    /// The function and the object live until the call returns. A method is not abstract, and has an
    /// instance of its class as `$this` or, if it is static, that class or a subclass as the called one.
    #[inline(always)]
    pub(crate) unsafe fn call<'r>(
        self,
        php: Php<'r>,
        arguments: Prepared<'r, impl AsRef<[Value<'r>]>>,
    ) -> Result<Value<'r>> {
        let count = arguments.positional.as_ref().len();
        // SAFETY: the caller's contract.
        unsafe {
            if arguments.rest.is_none()
                && !arguments.has_references
                && let Some(frame) = frame::reserve(php, self, count)
            {
                let Prepared { positional, rest, .. } = arguments;
                mem::forget(rest);
                return frame.run(positional);
            }
            // Copies, so that the originals need not be in memory on the direct path.
            let Self { function, object, class } = self;
            Self { function, object, class }.call_through_engine(php, None, arguments.repacked())
        }
    }

    /// [`call`](Self::call) by `zend_call_function`. With no function, that resolves `callable`.
    #[cold]
    #[inline(never)]
    pub(super) unsafe fn call_through_engine<'r>(
        self,
        php: Php<'r>,
        callable: Option<&Value<'r>>,
        arguments: Prepared<'r, impl AsRef<[Value<'r>]>>,
    ) -> Result<Value<'r>> {
        let positional = arguments.positional.as_ref();
        // SAFETY: the caller's contract. The engine only reads the callable and the arguments.
        let result = unsafe {
            let mut info: zend_fcall_info = mem::zeroed();
            info.size = size_of::<zend_fcall_info>();
            if let Some(callable) = callable {
                info.function_name = *callable.as_ptr();
            }
            info.params = positional.as_ptr().cast_mut().cast();
            info.param_count = positional.len() as u32;
            info.named_params = arguments.rest.as_ref().map_or(ptr::null_mut(), |rest| rest.as_ptr());
            self.call_with(php, &mut info)
        };
        // The last reference to an argument may go here, and its destructor throw.
        drop(arguments);
        result.and_then(|value| php.check().map(|()| value))
    }

    #[inline]
    unsafe fn call_with<'r>(self, php: Php<'r>, info: &mut zend_fcall_info) -> Result<Value<'r>> {
        let mut slot = MaybeUninit::zeroed();
        info.retval = slot.as_mut_ptr();
        // SAFETY: the contract of `call`. The slot starts as UNDEF, and stays so if no call is made.
        unsafe {
            let mut cache = self.to_cache();
            let mut has_started = false;
            let outcome = php.guarded(|| {
                has_started = true;
                sys::howdah_call(info, &mut cache);
            });
            if !has_started {
                self.abandon();
            }
            outcome?;
            let has_result = Value::tag_of(slot.as_ptr()) != sys::IS_UNDEF;
            let result = Value::take(slot.as_ptr());
            php.check()?;
            if has_result {
                Ok(result)
            } else {
                Err(Error::misuse("PHP code cannot be called at this point"))
            }
        }
    }

    /// Frees the function if it is a trampoline, which is made for one call.
    ///
    /// # Safety
    /// The function is null or live, and is not used again if it is a trampoline.
    pub(super) unsafe fn abandon(self) {
        // SAFETY: the caller's contract. This only frees memory.
        unsafe { sys::zend_release_fcall_info_cache(&mut self.to_cache()) }
    }

    fn to_cache(self) -> zend_fcall_info_cache {
        // SAFETY: every field is a pointer.
        let mut cache: zend_fcall_info_cache = unsafe { mem::zeroed() };
        (cache.function_handler, cache.object, cache.called_scope) = (self.function, self.object, self.class);
        cache
    }
}

/// The `ZEND_ACC_` flags of a live function.
#[inline(always)]
pub(super) unsafe fn flags_of(function: *const zend_function) -> u32 {
    // SAFETY: the caller's contract.
    unsafe { (*function).common.fn_flags }
}

/// Whether a live function can serve more than the one call that it was looked up for.
#[inline(always)]
pub(super) unsafe fn is_lasting(function: *const zend_function) -> bool {
    // SAFETY: the caller's contract.
    unsafe { flags_of(function) & (sys::ZEND_ACC_CALL_VIA_TRAMPOLINE | sys::ZEND_ACC_NEVER_CACHE) == 0 }
}

/// A function for one call, which hands that call to the class's `__call` or `__callStatic`.
///
/// # Safety
/// The class has that method, and the name is live.
#[allow(clippy::useless_conversion, reason = "the flag is an `int` before 8.3")]
#[inline]
pub(super) unsafe fn trampoline(
    php: Php<'_>,
    class: *mut zend_class_entry,
    name: *mut sys::zend_string,
    is_static: bool,
) -> *mut zend_function {
    // SAFETY: the caller's contract. The engine allocates the function, and may copy the name.
    unsafe {
        let bytes = size_of::<zend_function>() + (*name).len;
        php.allocating(bytes, || sys::zend_get_call_trampoline_func(class, name, is_static.into()))
    }
}

impl<'r> Object<'r> {
    /// Calls a method that is already known, whatever its visibility.
    ///
    /// # Safety
    /// `function` is a method of this object's class or of an ancestor, and is not abstract.
    #[inline(always)]
    pub(crate) unsafe fn call_method(
        &self,
        function: *mut zend_function,
        arguments: impl Arguments<'r>,
    ) -> Result<Value<'r>> {
        let arguments = arguments.prepare(self.php())?;
        // SAFETY: the caller's contract; this handle keeps the object alive.
        unsafe { Target::method(function, self).call(self.php(), arguments) }
    }
}
