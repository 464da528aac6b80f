//! Finds the block that holds a thread's globals under ZTS.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use crate::sys;

thread_local! {
    static BASE: Cell<*mut c_void> = const { Cell::new(ptr::null_mut()) };
}

/// Where the engine's own thread-local lies from the thread pointer, or 0 if it has no fixed place.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
static mut OFFSET: usize = 0;

/// The block of this thread, which is one of PHP's.
///
/// A library's own thread-locals take a call to reach, so this reads the engine's, as the JIT does. Both blocks are
/// pure, which lets the optimiser drop them where the globals turn out to be unused.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[inline(always)]
pub(super) fn base() -> *mut c_void {
    use std::arch::asm;

    #[cold]
    fn cold() {}

    let base;
    // SAFETY: the engine sets its variable when the thread first enters PHP. `cached` has C's convention.
    unsafe {
        match OFFSET {
            0 => {
                cold();
                asm!("call {}", sym cached, lateout("rax") base, clobber_abi("C"), options(pure, nomem));
            }
            offset => asm!("mov {0}, fs:[{0}]", inout(reg) offset => base, options(pure, nomem, nostack)),
        }
    }
    base
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
pub(super) use cached as base;

/// The same from this library's thread-local.
#[inline]
pub(super) extern "C" fn cached() -> *mut c_void {
    let base = BASE.get();
    if base.is_null() { fetch() } else { base }
}

#[cold]
fn fetch() -> *mut c_void {
    // SAFETY: this only reads a thread-specific pointer.
    BASE.set(unsafe { sys::tsrm_get_ls_cache() });
    BASE.get()
}

/// Asks the engine again.
pub(super) fn locate() {
    BASE.set(ptr::null_mut());
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    // SAFETY: the offset is a constant, so it is written only at startup, before any other thread runs PHP.
    unsafe {
        let offset = sys::tsrm_get_ls_cache_tcb_offset();
        if { OFFSET } != offset {
            OFFSET = offset;
        }
    }
}
