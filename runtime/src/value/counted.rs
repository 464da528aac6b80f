//! Reference counts, which strings, arrays, objects, resources and references all start with.

use crate::engine::{alloc, bailout};
use crate::sys::{self, zend_refcounted_h};

/// The type, flags and collector's bits.
///
/// # Safety
/// `header` points to a live counted value. The same holds for every function here.
#[inline(always)]
pub(crate) unsafe fn type_info<T>(header: *mut T) -> u32 {
    // SAFETY: the caller's contract.
    unsafe { (*header.cast::<zend_refcounted_h>()).u.type_info }
}

/// Whether it is an interned string or an immutable array, whose count must not be touched.
#[inline(always)]
pub(crate) unsafe fn is_immutable<T>(header: *mut T) -> bool {
    // SAFETY: the caller's contract.
    unsafe { type_info(header) & sys::GC_IMMUTABLE != 0 }
}

/// Whether the collector is freeing this as part of a cycle, whose other members may be gone already.
///
/// It clears the type of each member as it reaches it, but one can lose its last reference before that. Such a
/// member is still in its buffer, and black, whereas the roots that merely wait there are purple.
#[inline(always)]
pub(crate) unsafe fn is_garbage<T>(header: *mut T) -> bool {
    const PURPLE: u32 = 3 << 30;
    // SAFETY: the caller's contract.
    let info = unsafe { type_info(header) };
    info & sys::GC_TYPE_MASK == sys::IS_NULL || info & sys::GC_INFO_MASK != 0 && info & PURPLE != PURPLE
}

/// Adds a reference to a value that is not immutable.
#[inline(always)]
pub(crate) unsafe fn retain<T>(header: *mut T) {
    // SAFETY: the caller's contract.
    let count = unsafe { &mut (*header.cast::<zend_refcounted_h>()).refcount };
    // `mem::forget` in a loop could otherwise wrap the count without using any memory.
    if *count >= MOST_REFERENCES {
        std::process::abort();
    }
    *count += 1;
}

/// This leaves room for pins, each of which takes a stack frame.
const MOST_REFERENCES: u32 = 3 << 30;

/// Adds a reference for a short while, until [`unpin`]. With no call in between, the optimiser drops both.
#[inline(always)]
pub(crate) unsafe fn pin(header: *mut zend_refcounted_h) {
    // SAFETY: the caller's contract; what is live has a reference.
    unsafe {
        std::hint::assert_unchecked((*header).refcount != 0);
        (*header).refcount += 1;
    }
}

/// Gives up a reference to a value that is not immutable.
///
/// This may run destructors or the collector. An exception or a bailout of theirs is left pending.
#[inline(always)]
pub(crate) unsafe fn release<T>(header: *mut T) {
    let header = header.cast::<zend_refcounted_h>();
    // SAFETY: the caller's contract.
    unsafe {
        (*header).refcount -= 1;
        if (*header).refcount == 0 {
            destroy(header);
        } else if type_info(header) & (sys::GC_INFO_MASK | sys::GC_NOT_COLLECTABLE) == 0 {
            offer_to_collector(header);
        }
    }
}

/// Gives up a reference as the VM does for an argument: with no word to the collector, and unguarded.
#[cfg(php84)]
#[inline(always)]
pub(crate) unsafe fn release_argument(header: *mut zend_refcounted_h) {
    // SAFETY: the caller's contract, and that a bailout from here would skip no destructor.
    unsafe {
        (*header).refcount -= 1;
        if (*header).refcount == 0 {
            sys::rc_dtor_func(header.cast());
        }
    }
}

// With a bailout pending these two do nothing, as in C: the end of the request frees what is left.

unsafe extern "C" fn destroy(header: *mut zend_refcounted_h) {
    // SAFETY: the last reference is gone. Freeing a string runs no code.
    unsafe {
        if type_info(header) & (sys::GC_TYPE_MASK | sys::GC_PERSISTENT) == sys::IS_STRING {
            alloc::free(header.cast());
        } else if type_info(header) & sys::GC_TYPE_MASK == sys::IS_STRING {
            free_persistent(header.cast());
        } else {
            let _ = bailout::guard(move || sys::rc_dtor_func(header.cast()));
        }
    }
}

unsafe extern "C" fn offer_to_collector(header: *mut zend_refcounted_h) {
    // SAFETY: it is collectable and not in the collector's buffer yet.
    let _ = unsafe { bailout::guard(move || sys::gc_possible_root(header.cast())) };
}

unsafe extern "C" {
    #[link_name = "free"]
    fn free_persistent(memory: *mut std::ffi::c_void);
}

/// Takes off a reference that was added for a short while. As in the engine, that is not reported to the collector.
#[inline(always)]
pub(crate) unsafe fn unpin(header: *mut zend_refcounted_h) {
    #[cold]
    unsafe extern "C" fn last(header: *mut zend_refcounted_h) {
        // SAFETY: the caller gives up the reference.
        unsafe { release(header) }
    }
    // SAFETY: the caller owns one reference.
    unsafe {
        if !unpin_shared(header) {
            last(header);
        }
    }
}

/// [`unpin`], unless the reference is the last one. Says whether it was taken off.
#[inline(always)]
pub(crate) unsafe fn unpin_shared(header: *mut zend_refcounted_h) -> bool {
    // SAFETY: the caller owns one reference.
    let count = unsafe { &mut (*header).refcount };
    if *count == 1 {
        return false;
    }
    *count -= 1;
    true
}
