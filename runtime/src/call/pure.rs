//! Functions that opcache may call while it optimises, to put their result in place of the call.
//!
//! The promise of purity is the author's, and safe code can break it. So during such a call PHP cannot be called,
//! and a result that is not a constant is refused. Either just leaves the call to be made at run time.

use super::incoming::Call;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{self, Error, Result};
use crate::sys;
use crate::value::{Kind, Object, Value};

/// The function's flag. Opcache can fold calls from PHP 8.2 on.
#[cfg(php82)]
pub const PURE: u32 = sys::ZEND_ACC_COMPILE_TIME_EVAL;
/// The function's flag. Opcache can fold calls from PHP 8.2 on.
#[cfg(not(php82))]
pub const PURE: u32 = 0;

/// A result is folded only if it has at most this many elements in all, since opcache keeps it for good.
const MOST_ELEMENTS: usize = 256;

/// Runs the body of a pure function.
#[inline(always)]
pub fn run_pure<'a, 'r>(
    call: Call<'a, 'r>,
    body: impl FnOnce(Call<'a, 'r>) -> Result<Value<'r>>,
) -> Result<Value<'r>> {
    let php = call.php();
    // SAFETY: the token proves that the globals exist.
    let is_folding = unsafe { (*eg()).capture_warnings_during_sccp != 0 };
    if is_folding {
        shut_php_out(php);
    }
    let result = body(call);
    if is_folding { accept(php, result) } else { result }
}

/// Pretends that the script is exiting. If that exception stays, opcache clears it and gives up folding.
#[cold]
#[inline]
fn shut_php_out(php: Php<'_>) {
    error::reset_patience();
    // SAFETY: this allocates one object, and no exception is pending at the start of a call.
    unsafe { (*eg()).exception = php.allocating(usize::MAX, || sys::zend_create_unwind_exit()) };
}

#[cold]
#[inline]
fn accept<'r>(_: Php<'r>, result: Result<Value<'r>>) -> Result<Value<'r>> {
    let value = result?;
    if error::has_refused() || !is_constant(&value, &mut { MOST_ELEMENTS }) {
        return Err(Error::halt());
    }
    // SAFETY: this takes back the exception of `shut_php_out`.
    drop(unsafe { Object::from_raw(std::mem::take(&mut (*eg()).exception)) });
    Ok(value)
}

#[inline]
fn is_constant(value: &Value<'_>, allowance: &mut usize) -> bool {
    match value.kind() {
        Kind::Null | Kind::Bool(_) | Kind::Int(_) | Kind::Float(_) => true,
        Kind::String(text) => text.len() <= 64 << 10,
        // An element that is not borrowed is a reference.
        Kind::Array(array) => array.values().all(|element| {
            allowance.checked_sub(1).map(|rest| *allowance = rest).is_some()
                && matches!(element, std::borrow::Cow::Borrowed(element) if is_constant(element, allowance))
        }),
        _ => false,
    }
}
