//! The ways into an author's hook, where no script waits to catch what goes wrong.

use std::ffi::{CString, c_int};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::entry;
use crate::engine::globals::eg;
use crate::engine::{Php, Request, bailout, seal};
use crate::error::{Result, boundary, panic};
use crate::sys;

/// Runs `body` with the thread [sealed](seal). A panic is logged, and gives `None`.
///
/// # Safety
/// This is one of PHP's threads. The caller resumes any bailout.
#[inline(always)]
pub(crate) unsafe fn sealed<R>(body: impl FnOnce() -> R) -> Option<R> {
    #[cold]
    #[inline]
    unsafe fn log_panic(payload: Box<dyn std::any::Any + Send>) {
        // SAFETY: the contract of `sealed`.
        panic::describe(payload).inspect(|message| unsafe { log(message) });
    }
    let _sealed = seal::Switch::to(seal::SEALED);
    // SAFETY: the caller's contract.
    catch_unwind(AssertUnwindSafe(body)).map_err(|payload| unsafe { log_panic(payload) }).ok()
}

/// [`sealed`] for a function that the engine calls.
///
/// # Safety
/// This is one of PHP's threads, and the callers up to the engine own nothing that has a destructor.
#[inline(always)]
pub(crate) unsafe fn enter_sealed<R: Copy>(body: impl FnOnce() -> R) -> Option<R> {
    // SAFETY: the caller's contract.
    unsafe {
        let result = sealed(body);
        bailout::resume();
        result
    }
}

/// [`boundary::enter`] for a hook that may run before the script does. There, a failure is reported as a fatal
/// error of `stage`, and it is left to the caller to keep the script from running.
///
/// # Safety
/// As for [`boundary::enter`].
pub(crate) unsafe fn enter_or_fail<R>(
    stage: &str,
    body: impl for<'r> FnOnce(Php<'r>) -> Result<R>,
) -> Option<R> {
    // SAFETY: the caller's contract. The format takes one string.
    unsafe {
        if !(*eg()).current_execute_data.is_null() {
            return boundary::enter(body);
        }
        let outcome = boundary::enter(|php| {
            let cause = match catch_unwind(AssertUnwindSafe(|| body(php))) {
                Ok(Ok(result)) => return Ok(Some(result)),
                Ok(Err(error)) => (!error.is_halt()).then(|| error.to_string()),
                Err(payload) => panic::describe(payload),
            };
            if let Some(cause) = cause {
                let message = signed(format_args!("{stage} failed: {cause}"));
                let level = (sys::E_ERROR | sys::E_DONT_BAIL) as c_int;
                let _ = bailout::guard(|| sys::zend_error(level, c"%s".as_ptr(), message.as_ptr()));
            }
            Ok(None)
        });
        outcome.flatten()
    }
}

/// Writes to PHP's error log or, outside a request, to the server's. No PHP code runs.
///
/// # Safety
/// This is one of PHP's threads. The caller resumes any bailout.
#[cold]
pub(crate) unsafe fn log(message: impl Display) {
    const LOG_WARNING: c_int = 4;
    let message = signed(message);
    // SAFETY: the caller's contract. PHP's own log needs the request's allocator for the date.
    unsafe {
        if (*eg()).active {
            let _ = bailout::guard(|| sys::php_log_err_with_severity(message.as_ptr(), LOG_WARNING));
        } else if let Some(log) = sys::sapi_module.log_message {
            log(message.as_ptr(), LOG_WARNING);
        }
    }
}

impl Request<'_> {
    /// Writes a line to the error log, after the extension's name. It is for hooks that cannot warn or throw.
    pub fn log(self, message: impl Display) {
        // SAFETY: a request is on one of PHP's threads, under a border that resumes any bailout.
        unsafe { log(message) }
    }
}

/// The message, after the module's name.
pub(crate) fn signed(message: impl Display) -> CString {
    c_text(&format!("{}: {message}", entry::name().to_string_lossy()))
}

/// Text for C, with any NUL spelled out.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
