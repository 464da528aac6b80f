//! Calls into the engine that may run PHP code. Every such call goes through one of these.

use std::cell::Cell;
use std::mem::{self, MaybeUninit};

use super::{Error, Result};
use crate::engine::globals::eg;
use crate::engine::{Php, bailout};
use crate::sys::{self, zend_object, zval};
use crate::value::{Object, Value};

/// How many calls into PHP are refused with an error, once the script is ending, before Rust is unwound instead.
///
/// An error lets `?` and destructors do their work and poisons no lock. Unwinding ends a loop that retries.
const PATIENCE: u32 = 1000;

thread_local! {
    static REFUSALS: Cell<u32> = const { Cell::new(0) };
}

/// Forgets the refusals so far.
pub(crate) fn reset_patience() {
    REFUSALS.set(0);
}

/// Whether a call has been refused since then.
pub(crate) fn has_refused() -> bool {
    REFUSALS.get() != 0
}

impl<'r> Php<'r> {
    /// Runs engine calls that may throw, exit or bail out, and returns any of those as an error.
    ///
    /// # Safety
    /// As for [`bailout::guard`]. The result is lost on an error, so it owns nothing.
    #[inline(always)]
    pub(crate) unsafe fn attempt<R>(self, call: impl FnOnce() -> R) -> Result<R> {
        // SAFETY: the caller's contract.
        let result = unsafe { self.guarded(call)? };
        self.check().map(|()| result)
    }

    /// [`attempt`](Self::attempt) for a call that puts an owned value in a zval, which starts as UNDEF.
    ///
    /// # Safety
    /// As for [`bailout::guard`].
    #[inline(always)]
    pub(crate) unsafe fn attempt_value(self, call: impl FnOnce(*mut zval)) -> Result<Value<'r>> {
        let mut slot = MaybeUninit::<zval>::zeroed();
        let slot = slot.as_mut_ptr();
        // SAFETY: the caller's contract.
        let value = unsafe {
            self.guarded(move || call(slot))?;
            Value::take(slot)
        };
        self.check().map(|()| value)
    }

    /// The first half of [`attempt`](Self::attempt): take ownership of the result, then call [`check`](Self::check).
    ///
    /// # Safety
    /// As for [`bailout::guard`].
    #[inline(always)]
    pub(crate) unsafe fn guarded<R>(self, call: impl FnOnce() -> R) -> Result<R> {
        if self.has_exception() || bailout::is_pending() {
            return Err(self.refuse());
        }
        // SAFETY: the caller's contract.
        unsafe { bailout::catch(call) }.map_err(|_| self.failure())
    }

    /// Takes the pending exception, if any, as an error.
    #[inline(always)]
    pub(crate) fn check(self) -> Result<()> {
        if self.has_exception() { Err(self.failure()) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn has_exception(self) -> bool {
        !self.exception().is_null()
    }

    /// Whether a bailout, `exit` or the destruction of this fiber is under way.
    pub(crate) fn is_halting(self) -> bool {
        let exception = self.exception();
        // SAFETY: a pending exception is a live object.
        bailout::is_pending()
            || !exception.is_null()
                && unsafe { sys::zend_is_unwind_exit(exception) || sys::zend_is_graceful_exit(exception) }
    }

    /// Catches the pending exception. The script must not be halting.
    pub(super) fn take_exception(self) -> Option<Object<'r>> {
        // SAFETY: the engine's reference moves to the handle. If PHP code was sent to its handler, it is sent back.
        unsafe {
            let exception = mem::take(&mut (*eg()).exception);
            if exception.is_null() {
                return None;
            }
            if let Some(frame) = self.user_frame()
                && u32::from((*(*frame).opline).opcode) == sys::ZEND_HANDLE_EXCEPTION
            {
                (*frame).opline = (*eg()).opline_before_exception;
            }
            Some(Object::from_raw(exception))
        }
    }

    /// The current frame, if it runs PHP code: an object handler is called with no frame of its own.
    pub(crate) fn user_frame(self) -> Option<*mut sys::zend_execute_data> {
        // SAFETY: the current frame and its function are live, or null.
        unsafe {
            let frame = (*eg()).current_execute_data;
            let function = frame.as_ref()?.func.as_ref()?;
            (u32::from(function.type_) != sys::ZEND_INTERNAL_FUNCTION).then_some(frame)
        }
    }

    #[inline(always)]
    fn exception(self) -> *mut zend_object {
        // SAFETY: the token proves that the globals exist.
        unsafe { (*eg()).exception }
    }

    /// Why the call that just returned failed.
    #[cold]
    fn failure(self) -> Error {
        reset_patience();
        if self.is_halting() {
            Error::halt()
        } else {
            self.take_exception().map_or_else(Error::halt, Error::thrown)
        }
    }

    /// Why no call can be made. An ordinary exception is pending when a destructor has thrown.
    #[cold]
    fn refuse(self) -> Error {
        if !self.is_halting() {
            return self.failure();
        }
        if REFUSALS.replace(REFUSALS.get() + 1) >= PATIENCE {
            REFUSALS.set(1);
            bailout::unwind();
        }
        Error::halt()
    }
}
