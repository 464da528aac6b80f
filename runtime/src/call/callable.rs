//! PHP callables.

use std::ffi::CStr;
use std::mem;

use crate::convert::{FromPhp, FromPhpOwned, IntoPhp, Scope};
use crate::engine::{Php, alloc};
use crate::error::exceptions::TypeError;
use crate::error::{Error, Result};
use crate::sys::{self, zend_fcall_info, zend_fcall_info_cache};
use crate::value::{Handle, Held, Named, Type, Value};

/// Anything that PHP can call: `callable`. It is resolved once, when it is received.
#[derive(Clone)]
pub struct Callable<'r> {
    value: Value<'r>,
    target: zend_fcall_info_cache,
}

/// A callable, held.
pub type HeldCallable = Held<Callable<'static>>;

impl<'r> Callable<'r> {
    /// Calls it with a tuple of arguments, and converts the result.
    #[inline]
    pub fn call<R: FromPhpOwned<'r>>(&self, arguments: impl Arguments<'r>) -> Result<R> {
        // SAFETY: the value keeps the target alive.
        unsafe { call(self.value.php(), &self.value, self.target, arguments) }
    }
}

/// Calls `target`, or resolves `callable` if that has no function.
#[inline]
pub(super) unsafe fn call<'r, R: FromPhpOwned<'r>>(
    php: Php<'r>,
    callable: &Value<'r>,
    mut target: zend_fcall_info_cache,
    arguments: impl Arguments<'r>,
) -> Result<R> {
    let arguments = arguments.into_values(php)?;
    let arguments = arguments.as_ref();
    // SAFETY: the caller's contract; the engine copies the arguments.
    let result = unsafe {
        php.attempt_value(|result| {
            let mut info: zend_fcall_info = mem::zeroed();
            info.size = size_of::<zend_fcall_info>();
            info.function_name = *callable.as_ptr();
            info.retval = result;
            info.params = arguments.as_ptr().cast_mut().cast();
            info.param_count = arguments.len() as u32;
            sys::zend_call_function(&mut info, &mut target);
        })?
    };
    result.into_rust().map_err(|error| error.about("Return value of the callback"))
}

impl<'a, 'r> FromPhp<'a, 'r> for Callable<'r> {
    const TYPE: Type = Type::CALLABLE;

    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        // SAFETY: on failure the reason is a string from the request's heap. A trampoline serves one call
        // only, so it is released, and the engine then resolves the value on each call.
        unsafe {
            let (mut target, mut reason) = (mem::zeroed(), std::ptr::null_mut());
            let none = std::ptr::null_mut();
            let is_callable = scope.php().attempt(|| {
                let found =
                    sys::zend_is_callable_ex(value.as_ptr(), none, 0, none.cast(), &mut target, &mut reason);
                sys::zend_release_fcall_info_cache(&mut target);
                found
            });
            let text = reason.as_ref().map(|_| CStr::from_ptr(reason).to_string_lossy().into_owned());
            if !reason.is_null() {
                alloc::free(reason.cast());
            }
            if !is_callable? {
                let requirement = format!("must be a valid callback, {}", text.unwrap_or_default());
                return Err(Error::unmet(TypeError::CLASS, requirement));
            }
            Ok(Self { value: value.clone(), target })
        }
    }
}

impl<'r> IntoPhp<'r> for Callable<'_> {
    const TYPE: Type = Type::CALLABLE;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.value.into_php(php)
    }
}

// SAFETY: it holds a value, which keeps the target alive.
unsafe impl Handle for Callable<'_> {
    type At<'r> = Callable<'r>;
    type Extra = zend_fcall_info_cache;

    fn into_parts(self, php: Php<'_>) -> (Value<'_>, Self::Extra) {
        (self.value.rebrand(php), self.target)
    }

    unsafe fn from_parts(value: Value<'_>, target: Self::Extra) -> Self {
        // SAFETY: the caller's contract.
        Self { value: unsafe { Handle::from_parts(value, ()) }, target }
    }
}

/// The arguments of a call into PHP: a tuple.
#[diagnostic::on_unimplemented(
    message = "pass the arguments as a tuple of PHP values: `()`, `(a,)`, `(a, b)`"
)]
pub trait Arguments<'r> {
    /// Converts them, with no heap allocation for the list.
    #[doc(hidden)]
    fn into_values(self, php: Php<'r>) -> Result<impl AsRef<[Value<'r>]>>;
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<'r, $($item: IntoPhp<'r>),*> Arguments<'r> for ($($item,)*) {
            #[inline(always)]
            fn into_values(self, _php: Php<'r>) -> Result<impl AsRef<[Value<'r>]>> {
                Ok([$(self.$index.into_php(_php)?),*])
            }
        }
    )*};
}

tuples!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
