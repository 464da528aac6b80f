//! The request allocator, which bails out at `memory_limit`.

use std::ffi::{c_char, c_void};
use std::{mem, process, ptr, thread};

use super::globals::{eg, pg};
use super::{Php, bailout};
use crate::sys;

const CHUNK: usize = 2 << 20;

/// Above this a guard costs nothing beside the work, so the heap is not asked for its room.
const SMALL: usize = CHUNK / 4;

/// Calls an allocator function, adding the source location that debug builds take.
macro_rules! located {
    ($function:ident($($argument:expr),*)) => {{
        #[cfg(php_debug)]
        let result = sys::$function($($argument,)* c"howdah".as_ptr(), 0, ptr::null(), 0);
        #[cfg(not(php_debug))]
        let result = sys::$function($($argument),*);
        result
    }};
}

impl Php<'_> {
    /// Runs engine calls that can bail out only by allocating, `bytes` in all at the most.
    /// They are guarded only near the limit. If the limit is hit, this unwinds.
    ///
    /// # Safety
    /// As for [`bailout::guard`], and `call` runs no PHP code.
    #[inline(always)]
    pub(crate) unsafe fn allocating<R>(self, bytes: usize, call: impl FnOnce() -> R) -> R {
        // SAFETY: the token proves that the heap and the globals exist. No limit is -1, the largest `usize`.
        let has_room = bytes <= SMALL
            && unsafe { sys::zend_memory_usage(true) + 2 * CHUNK <= (*pg()).memory_limit as usize };
        // SAFETY: the caller's contract.
        if has_room { call() } else { unsafe { allocating_guarded(call) } }
    }

    /// Ends the script if `bytes` more are sure to pass the limit. This unwinds.
    ///
    /// Some builds only queue the error for a passed limit, and kill the process at twice the limit.
    /// Whatever could cover that distance in one allocation asks here first.
    #[inline(always)]
    pub(crate) fn demand_room(self, bytes: usize) {
        if bytes >= CHUNK {
            self.demand_much_room(bytes);
        }
    }

    #[cold]
    fn demand_much_room(self, bytes: usize) {
        // SAFETY: the token proves that the heap and the globals exist. With the system's allocator the usage
        // is zero, and there is no limit.
        unsafe {
            let limit = (*pg()).memory_limit as usize;
            let fits = || sys::zend_memory_usage(true).saturating_add(bytes) <= limit;
            if fits() || sys::zend_memory_usage(true) == 0 || thread::panicking() {
                return;
            }
            // Freed pages count until they are collected.
            sys::zend_mm_gc(sys::zend_mm_get_heap());
            if !fits() {
                let message = c"Allowed memory size of %zu bytes exhausted (tried to allocate %zu bytes)";
                let _ = bailout::guard(|| {
                    raise_queued_error();
                    sys::zend_error(sys::E_ERROR as i32, message.as_ptr(), limit, bytes);
                });
                bailout::unwind();
            }
        }
    }

    /// `emalloc`. If the limit is hit, this unwinds.
    #[inline(always)]
    pub(crate) fn alloc(self, bytes: usize) -> *mut c_void {
        #[cold]
        #[inline(never)]
        fn large(php: Php<'_>, bytes: usize) -> *mut c_void {
            assert!(bytes < isize::MAX as usize - CHUNK, "capacity overflow");
            php.demand_room(bytes);
            // SAFETY: one allocation of that size.
            unsafe { php.allocating(bytes, move || emalloc(bytes)) }
        }
        if bytes <= SMALL {
            // SAFETY: as above.
            unsafe { self.allocating(bytes, move || emalloc(bytes)) }
        } else {
            large(self, bytes)
        }
    }
}

#[cold]
#[inline(never)]
unsafe fn allocating_guarded<R, F: FnOnce() -> R>(call: F) -> R {
    const { assert!(!mem::needs_drop::<(F, R)>(), "a bailout would skip a destructor") };
    let (mut call, mut result) = (Some(call), None);
    // SAFETY: the contract of `allocating`. That returns only if the call did.
    unsafe {
        guard_allocation(&mut || result = call.take().map(|call| call()));
        result.unwrap_unchecked()
    }
}

/// The part of [`allocating_guarded`] that is compiled only once.
#[inline(never)]
unsafe fn guard_allocation(call: &mut dyn FnMut()) {
    // SAFETY: the contract of `allocating`.
    unsafe {
        if !thread::panicking() {
            let call = move || {
                raise_queued_error();
                call();
            };
            return bailout::guard(call).unwrap_or_else(|_| {
                bailout::unwind();
                unreachable!("the thread was not unwinding")
            });
        }
        // A destructor that runs during unwinding cannot unwind again, so it may overdraw the limit.
        sys::zend_set_memory_limit(usize::MAX / 2);
        let result = bailout::catch(call);
        sys::zend_set_memory_limit((*pg()).memory_limit as usize);
        // The system itself has no memory left, which Rust's allocator also answers by aborting.
        result.unwrap_or_else(|_| process::abort())
    }
}

/// On a build that queues the error for a passed limit, raises it now and bails out, as other builds did at once.
///
/// # Safety
/// As for [`emalloc`].
#[inline(never)]
unsafe fn raise_queued_error() {
    unsafe extern "C" {
        fn dlsym(library: *mut c_void, name: *const c_char) -> Option<unsafe extern "C" fn()>;
    }
    /// `RTLD_DEFAULT`.
    const ANY_LIBRARY: *mut c_void =
        ptr::without_provenance_mut(if cfg!(target_os = "linux") { 0 } else { -2isize as usize });

    // SAFETY: the caller's contract. Releases of one version differ in having the function, so it is not linked.
    unsafe {
        if sys::zend_memory_usage(true) > (*pg()).memory_limit as usize
            && let Some(raise) = dlsym(ANY_LIBRARY, c"zend_handle_delayed_oom".as_ptr())
        {
            // Given a frame, it would throw and return. With none, it returns only if nothing is queued.
            let frame = mem::take(&mut (*eg()).current_execute_data);
            let exception = mem::take(&mut (*eg()).exception);
            raise();
            ((*eg()).current_execute_data, (*eg()).exception) = (frame, exception);
        }
    }
}

/// `emalloc`, unguarded.
///
/// # Safety
/// A request is running, and a bailout from here would skip no destructor.
#[inline(always)]
pub(crate) unsafe fn emalloc(bytes: usize) -> *mut c_void {
    // SAFETY: the caller's contract.
    unsafe { located!(_emalloc(bytes)) }
}

/// [`emalloc`] for a size that is known at compile time. The sizes of a small hash table skip the search for a bin.
///
/// # Safety
/// As for [`emalloc`].
#[inline(always)]
pub(crate) unsafe fn emalloc_constant(bytes: usize) -> *mut c_void {
    // SAFETY: the caller's contract.
    unsafe {
        match bytes {
            #[cfg(not(php_debug))]
            56 => sys::_emalloc_56(),
            #[cfg(not(php_debug))]
            129..=160 => sys::_emalloc_160(),
            #[cfg(not(php_debug))]
            257..=320 => sys::_emalloc_320(),
            _ => emalloc(bytes),
        }
    }
}

/// `erealloc`, unguarded.
///
/// # Safety
/// As for [`emalloc`], and `memory` came from it.
#[inline(always)]
pub(crate) unsafe fn erealloc(memory: *mut c_void, bytes: usize) -> *mut c_void {
    // SAFETY: the caller's contract.
    unsafe { located!(_erealloc(memory, bytes)) }
}

/// `efree`.
///
/// # Safety
/// `memory` came from this request's allocator and is not used again.
#[inline(always)]
pub(crate) unsafe fn free(memory: *mut c_void) {
    // SAFETY: the caller's contract.
    unsafe { located!(_efree(memory)) }
}
