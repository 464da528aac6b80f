//! `EG()`, `CG()` and `PG()`, the same on NTS and ZTS builds.
//!
//! Every function here is for threads that PHP runs on. Under ZTS the pointers are meaningless elsewhere.

use std::ffi::c_void;

#[cfg(php_zts)]
use super::tsrm;
use crate::sys;

macro_rules! globals {
    ($($(#[$doc:meta])* $name:ident: $ty:ident = $symbol:ident or $offset:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name() -> *mut sys::$ty {
            #[cfg(not(php_zts))]
            return &raw mut sys::$symbol;
            #[cfg(php_zts)]
            // SAFETY: the offset is written once, before any module starts.
            return tsrm::base().wrapping_byte_add(unsafe { sys::$offset }).cast();
        }
    )*};
}

globals! {
    /// The executor's globals.
    eg: zend_executor_globals = executor_globals or executor_globals_offset;
    /// The compiler's globals.
    cg: zend_compiler_globals = compiler_globals or compiler_globals_offset;
    /// The globals of PHP's core.
    pg: php_core_globals = core_globals or core_globals_offset;
    /// The globals of the server API.
    sg: sapi_globals_struct = sapi_globals or sapi_globals_offset;
    /// The lexer's globals.
    scng: zend_php_scanner_globals = language_scanner_globals or language_scanner_globals_offset;
}

/// [`eg`] for code that reads many fields. The compiler would otherwise fetch the address again for each.
#[inline(always)]
#[allow(clippy::pointers_in_nomem_asm_block, reason = "the block is empty")]
pub(crate) fn eg_in_register() -> *mut sys::zend_executor_globals {
    let mut executor = eg();
    // SAFETY: there are no instructions.
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) executor, options(pure, nomem, nostack, preserves_flags))
    };
    executor
}

/// Finds this thread's globals anew, as their address changes if the host restarts PHP.
pub(crate) fn locate() {
    #[cfg(php_zts)]
    tsrm::locate();
}

/// `ZEND_MAP_PTR_GET`: the pointer that this request and thread keep behind a shared one.
///
/// # Safety
/// `map_ptr` is the value of a `__ptr` field, and a request is running.
#[inline(always)]
pub(crate) unsafe fn map_ptr_get<T>(map_ptr: *mut c_void) -> *mut T {
    // SAFETY: odd values are offsets into the map. 8.1 keeps even ones behind one more pointer.
    unsafe {
        if map_ptr.addr() & 1 != 0 {
            *(*cg()).map_ptr_base.byte_offset(map_ptr.addr() as isize).cast()
        } else if cfg!(php82) {
            map_ptr.cast()
        } else {
            *map_ptr.cast()
        }
    }
}
