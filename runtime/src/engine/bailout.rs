//! Stops the engine's `longjmp` before it skips a Rust destructor, and starts it again afterwards.
//!
//! A caught bailout is *pending*. Until the entry shim resumes it no PHP code runs, and so no fiber
//! switches: one flag per thread is enough. Ignoring an error or catching the unwind does not clear it.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::{ManuallyDrop, MaybeUninit, needs_drop};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{panic, thread};

use super::globals::eg;
use crate::sys;

/// The engine has bailed out, and the request is ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bailout;

/// The payload that unwinds Rust frames when the script is ending. It reports nothing.
pub(crate) struct Unwind;

thread_local! {
    static PENDING: Cell<bool> = const { Cell::new(false) };
}

/// How many threads have one pending. Nearly always zero, which spares every call a thread-local access.
static THREADS_PENDING: AtomicU32 = AtomicU32::new(0);

/// Without ZTS this is a plain read, which the optimiser can leave out.
#[inline(always)]
fn threads_pending() -> u32 {
    // SAFETY: without ZTS, one thread runs PHP and only it comes here.
    if cfg!(php_zts) { THREADS_PENDING.load(Relaxed) } else { unsafe { *THREADS_PENDING.as_ptr() } }
}

fn count_pending(is_pending: bool) {
    if !cfg!(php_zts) {
        THREADS_PENDING.store(is_pending.into(), Relaxed);
    } else if is_pending {
        THREADS_PENDING.fetch_add(1, Relaxed);
    } else {
        THREADS_PENDING.fetch_sub(1, Relaxed);
    }
}

/// Lets the optimiser drop a later [`resume`] when nothing in between calls the engine.
///
/// # Safety
/// No bailout is pending on this thread.
#[inline(always)]
pub(crate) unsafe fn assume_none_pending() {
    // SAFETY: the caller's contract. Without ZTS there is no other thread.
    unsafe {
        std::hint::assert_unchecked(if cfg!(php_zts) { !PENDING.get() } else { threads_pending() == 0 })
    }
}

/// Whether a bailout was caught on this thread and has not been resumed.
#[inline(always)]
pub(crate) fn is_pending() -> bool {
    #[cold]
    #[inline(never)]
    extern "C" fn on_this_thread() -> bool {
        PENDING.get()
    }
    threads_pending() != 0 && on_this_thread()
}

/// Runs engine calls that may bail out, unless a bailout is pending already.
///
/// A bailout abandons `call` itself, so it holds only those calls: it owns nothing and never panics.
///
/// # Safety
/// This is one of PHP's threads, and no value with a destructor lives inside `call`.
#[inline(always)]
pub(crate) unsafe fn guard<R>(call: impl FnOnce() -> R) -> Result<R, Bailout> {
    // SAFETY: the caller's contract.
    if is_pending() { Err(Bailout) } else { unsafe { catch(call) } }
}

/// [`guard`] without the check for a pending bailout.
///
/// # Safety
/// As for [`guard`]. If a bailout is pending, `call` runs no PHP code.
#[inline(always)]
pub(crate) unsafe fn catch<R, F: FnOnce() -> R>(call: F) -> Result<R, Bailout> {
    const { assert!(!needs_drop::<F>() && !needs_drop::<R>(), "a bailout would skip a destructor") };

    unsafe extern "C" fn trampoline<R, F: FnOnce() -> R>(data: *mut c_void) {
        // SAFETY: `data` is the pair below, and the shim calls this once.
        unsafe {
            let (call, result) = &mut *data.cast::<(ManuallyDrop<F>, MaybeUninit<R>)>();
            result.write(ManuallyDrop::take(call)());
        }
    }

    let mut data = (ManuallyDrop::new(call), MaybeUninit::<R>::uninit());
    // SAFETY: the result is written whenever the trampoline returns.
    unsafe {
        if sys::howdah_try(Some(trampoline::<R, F>), (&raw mut data).cast(), eg()) {
            Ok(data.1.assume_init())
        } else {
            Err(caught())
        }
    }
}

/// Runs `call` and forgets any bailout from it, as `zend_try` does while a request ends.
///
/// # Safety
/// As for [`guard`]. No bailout is pending. The caller stops the script, if there is one.
pub(crate) unsafe fn swallow<R>(call: impl FnOnce() -> R) -> Option<R> {
    // SAFETY: the caller's contract.
    let result = unsafe { catch(call) }.ok();
    if result.is_none() {
        PENDING.set(false);
        count_pending(false);
    }
    result
}

/// Records a bailout that the shim has stopped.
#[cold]
pub(crate) fn caught() -> Bailout {
    if !PENDING.replace(true) {
        count_pending(true);
    }
    Bailout
}

/// Unwinds to the entry shim. Returns if the thread is unwinding already, since a second panic would abort.
#[cold]
pub(crate) fn unwind() {
    if !thread::panicking() {
        panic::resume_unwind(Box::new(Unwind));
    }
}

/// Carries on with the pending bailout, if there is one.
///
/// # Safety
/// No Rust frame between here and the engine owns a value with a destructor.
#[inline(always)]
pub(crate) unsafe fn resume() {
    if threads_pending() != 0 {
        // SAFETY: the caller's contract.
        unsafe { resume_on_this_thread() }
    }
}

/// [`resume`] that the optimiser can drop under ZTS too. Where it cannot, this one costs more.
///
/// # Safety
/// As for [`resume`].
#[inline(always)]
pub(crate) unsafe fn resume_if_called() {
    if if cfg!(php_zts) { PENDING.get() } else { threads_pending() != 0 } {
        // SAFETY: the caller's contract.
        unsafe { resume_on_this_thread() }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C" fn resume_on_this_thread() {
    if PENDING.replace(false) {
        THREADS_PENDING.fetch_sub(1, Relaxed);
        // SAFETY: the contract of `resume`.
        unsafe { sys::_zend_bailout(c"howdah".as_ptr(), 0) };
    }
}
