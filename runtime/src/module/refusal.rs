//! Keeps a script from running when a request's startup hook has failed.
//!
//! The engine answers a failed RINIT, and a bailout from one, by ending the worker. So RINIT passes, and an
//! interrupt stops the script before its first opcode.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::hooks::HooksDef;
use super::patch::Patch;
use super::shield;
use crate::engine::globals::eg;
use crate::engine::{Php, bailout};
use crate::error::Result;
use crate::sys::{self, zend_execute_data};

crate::__php_local!(static IS_REFUSED: Cell<bool> = Cell::new(false));

static INTERRUPT: Patch<unsafe extern "C" fn(*mut zend_execute_data)> = Patch::new();
static HOOKS: HooksDef = HooksDef {
    // SAFETY: the engine is shutting down.
    shutdown: Some(|| unsafe { INTERRUPT.remove(&raw mut sys::zend_interrupt_function) }),
    ..HooksDef::none()
};
/// For a request that ran no script at all.
static FORGET: HooksDef =
    // SAFETY: hooks run on PHP's threads.
    HooksDef { after_request: Some(|| unsafe { IS_REFUSED.get() }.set(false)), ..HooksDef::none() };

/// Makes [`unless`] work. The module must be starting.
#[inline]
pub(super) fn prepare() {
    // SAFETY: no other thread runs PHP while a module starts.
    unsafe { INTERRUPT.apply(&raw mut sys::zend_interrupt_function, interrupt) };
    HOOKS.arm();
}

/// Refuses the request unless `hook` passes.
///
/// # Safety
/// This is RINIT, and the callers up to the engine own nothing that has a destructor.
#[inline]
pub(super) unsafe fn unless(hook: fn(Php<'_>) -> Result<()>) {
    // SAFETY: the caller's contract. The interrupt flag is one byte, which a signal handler also writes.
    unsafe {
        let run = move || shield::enter_or_fail("request startup", hook).is_some();
        if !(*eg()).current_execute_data.is_null() {
            // Under `dl()` there is a script to throw to.
            run();
        } else if !IS_REFUSED.get().get() && bailout::swallow(run) != Some(true) {
            IS_REFUSED.get().set(true);
            FORGET.arm();
            AtomicBool::from_ptr((&raw mut (*eg()).vm_interrupt).cast()).store(true, Relaxed);
        }
    }
}

#[inline]
unsafe extern "C" fn interrupt(frame: *mut zend_execute_data) {
    // SAFETY: the engine calls this, and this frame owns nothing.
    unsafe {
        if IS_REFUSED.get().replace(false) {
            (*eg()).exit_status = 255;
            sys::_zend_bailout(c"howdah".as_ptr(), 0);
        } else if let Some(previous) = INTERRUPT.previous() {
            previous(frame);
        }
    }
}
