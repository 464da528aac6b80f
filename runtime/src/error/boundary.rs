//! The way into Rust. Every function that the engine calls, and that can run an author's code, goes through here.

use std::any::Any;
use std::mem::{self, needs_drop};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Error, Result, panic};
use crate::engine::globals::eg;
use crate::engine::{Php, bailout};
use crate::sys;
use crate::value::counted;

/// Runs `body` for the engine. An error or a panic is thrown and gives `None`. A bailout goes on from here,
/// after every destructor has run.
///
/// # Safety
/// A request is running, and the callers up to the engine own nothing that has a destructor.
#[inline(always)]
pub(crate) unsafe fn enter<R>(body: impl for<'r> FnOnce(Php<'r>) -> Result<R>) -> Option<R> {
    // SAFETY: the caller's contract.
    unsafe { enter_as(false, body) }
}

/// [`enter`], where `is_frameless` says that the caller gains much if it can be seen to call nothing.
///
/// # Safety
/// As for [`enter`].
#[inline(always)]
pub(crate) unsafe fn enter_as<R>(
    is_frameless: bool,
    body: impl for<'r> FnOnce(Php<'r>) -> Result<R>,
) -> Option<R> {
    const { assert!(!needs_drop::<R>(), "a bailout would skip a destructor") };
    // SAFETY: the caller's contract.
    unsafe {
        match catch_unwind(AssertUnwindSafe(|| body(Php::assume()))) {
            Ok(Ok(result)) => {
                if is_frameless {
                    bailout::resume_if_called()
                } else {
                    bailout::resume()
                }
                return Some(result);
            }
            Ok(Err(error)) => report(error),
            Err(payload) => report_panic(payload),
        }
        None
    }
}

/// [`enter`] for a handler that only running PHP code reaches. If `body` calls nothing, this costs nothing.
///
/// # Safety
/// As for [`enter`], and no bailout is pending.
#[inline(always)]
pub(crate) unsafe fn enter_from_script<R>(body: impl for<'r> FnOnce(Php<'r>) -> Result<R>) -> Option<R> {
    // SAFETY: the caller's contract.
    unsafe {
        bailout::assume_none_pending();
        enter(body)
    }
}

/// [`enter`] for dropping Rust values, which the engine may ask for while an exception is in flight.
/// That exception is set aside meanwhile, so that a `Drop` can call PHP and cannot catch it.
///
/// # Safety
/// As for [`enter`].
#[inline(always)]
pub(crate) unsafe fn enter_to_drop(body: impl for<'r> FnOnce(Php<'r>)) {
    // SAFETY: the caller's contract.
    unsafe {
        enter(|php| {
            let _in_flight = (php.has_exception() && !php.is_halting()).then(|| InFlight::set_aside(php));
            body(php);
            Ok(())
        });
    }
}

/// [`enter_to_drop`] that sets `exit` aside too, so that a stream that it closes can still write its last bytes.
///
/// # Safety
/// As for [`enter`].
#[cfg(feature = "streams")]
pub(crate) unsafe fn enter_to_finish(body: impl for<'r> FnOnce(Php<'r>)) {
    // SAFETY: the caller's contract.
    unsafe {
        enter(|php| {
            let _in_flight = php.has_exception().then(|| InFlight::set_aside(php));
            body(php);
            Ok(())
        });
    }
}

struct InFlight {
    is_exit: bool,
    exception: *mut sys::zend_object,
    thrown_at: *const sys::zend_op,
    frame: Option<(*mut sys::zend_execute_data, *const sys::zend_op)>,
}

impl InFlight {
    #[cold]
    fn set_aside(php: Php<'_>) -> Self {
        // SAFETY: the token proves that the globals exist, and the frame outlives this call from it.
        unsafe {
            Self {
                is_exit: php.is_halting(),
                frame: php.user_frame().map(|frame| (frame, (*frame).opline)),
                thrown_at: (*eg()).opline_before_exception,
                exception: mem::take(&mut (*eg()).exception),
            }
        }
    }
}

impl Drop for InFlight {
    #[cold]
    fn drop(&mut self) {
        let exception = self.exception;
        // SAFETY: this undoes `set_aside`. A newer exception takes the old one as `previous`, as after `__destruct`.
        let _ = unsafe {
            bailout::guard(|| {
                if let Some((frame, opline)) = self.frame {
                    (*frame).opline = opline;
                }
                (*eg()).opline_before_exception = self.thrown_at;
                match (*eg()).exception {
                    newer if newer.is_null() => (*eg()).exception = exception,
                    newer if self.is_exit => {
                        (*eg()).exception = exception;
                        counted::release(newer);
                    }
                    newer => sys::zend_exception_set_previous(newer, exception),
                }
            })
        };
    }
}

/// Throws `error`, then resumes any bailout. With no frame to throw into, as during shutdown, it is a warning.
#[cold]
#[inline(never)]
unsafe extern "C" fn report(error: Error) {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        // SAFETY: the contract of `enter`.
        unsafe {
            if (*eg()).active && !(*eg()).current_execute_data.is_null() {
                error.throw(Php::assume());
            } else if !error.is_halt() {
                warn(&error.to_string());
            }
        }
    }));
    // SAFETY: the contract of `enter`.
    unsafe {
        // Making the exception can hit the memory limit, or run an author's conversion. The engine must not be
        // left with neither a result nor an exception.
        match outcome.err().and_then(panic::describe) {
            Some(message) => report(Error::misuse(message)),
            None => bailout::resume(),
        }
    }
}

#[cold]
unsafe fn report_panic(payload: Box<dyn Any + Send>) {
    // A binding that cannot return an error unwinds with it.
    let error = match payload.downcast::<Error>() {
        Ok(error) => Some(*error),
        Err(payload) => panic::describe(payload).map(Error::misuse),
    };
    // SAFETY: the contract of `enter`.
    unsafe {
        match error {
            Some(error) => report(error),
            None => bailout::resume(),
        }
    }
}

/// Raises `E_WARNING`, on one of PHP's threads.
unsafe fn warn(message: &str) {
    let length = message.len().min(i32::MAX as usize) as i32;
    // SAFETY: the format reads at most `length` bytes.
    let _ = unsafe {
        bailout::guard(|| sys::zend_error(sys::E_WARNING as i32, c"%.*s".as_ptr(), length, message.as_ptr()))
    };
}
