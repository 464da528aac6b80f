//! Stands in front of the cycle collector, which does not say when it is running.

use std::ffi::c_int;

use super::patch::Patch;
use crate::error::boundary;
use crate::sys;
use crate::value::garbage;

static COLLECT: Patch<unsafe extern "C" fn() -> c_int> = Patch::new();

/// # Safety
/// The module is starting, and nothing can make that fail any more.
pub(super) unsafe fn watch() {
    // SAFETY: the caller's contract.
    unsafe { COLLECT.apply(&raw mut sys::gc_collect_cycles, collect) };
}

/// # Safety
/// The module is shutting down.
pub(super) unsafe fn stop_watching() {
    // SAFETY: the caller's contract.
    unsafe { COLLECT.remove(&raw mut sys::gc_collect_cycles) };
}

unsafe extern "C" fn collect() -> c_int {
    // SAFETY: the engine calls this, on one of its threads. Only a request has values to strand.
    unsafe {
        let count = COLLECT.previous().map_or(0, |collect| garbage::during_collection(collect));
        if garbage::has_stranded() {
            boundary::enter_to_drop(garbage::hand_over_stranded);
        }
        count
    }
}
