//! Where an object keeps its Rust state.
//!
//! Each class with state adds one slot in front of its parent's: `[child][parent][zend_object][properties]`.
//! A slot is therefore at the same offset in an object of any subclass.
//!
//! Every function here requires `object` to be a live instance of `T`.

use std::cell::{Cell, UnsafeCell};
use std::mem::{MaybeUninit, align_of, size_of};

use super::trace::Tracer;
use super::{Parent, PhpClass, prop};
use crate::sys::zend_object;

/// The flag before the constructor has run. Above [`FREE`], it counts shared borrows.
pub(super) const UNCONSTRUCTED: isize = 0;
pub(super) const FREE: isize = 1;
pub(super) const EXCLUSIVE: isize = -1;

/// What the engine's allocator aligns to.
const HEAP_ALIGN: usize = 8;

#[repr(C)]
pub(super) struct Slot<T> {
    pub(super) flag: Cell<isize>,
    pub(super) state: UnsafeCell<MaybeUninit<T>>,
}

/// The room for `T`'s slot, with slack to align it if the allocator does not.
pub(super) const fn bytes<T: PhpClass>() -> usize {
    if T::HAS_STATE { size_of::<Slot<T>>() + align_of::<Slot<T>>() - HEAP_ALIGN } else { 0 }
}

/// `T` must have state.
#[inline(always)]
pub(super) unsafe fn slot<'a, T: PhpClass>(object: *mut zend_object) -> &'a Slot<T> {
    // SAFETY: the object was allocated with this room before it.
    unsafe {
        let start = object.byte_sub(T::STATE_BYTES);
        let align = align_of::<Slot<T>>();
        &*if align > HEAP_ALIGN { start.map_addr(|address| address.next_multiple_of(align)) } else { start }
            .cast()
    }
}

#[inline(always)]
pub(super) unsafe fn init<T: PhpClass>(object: *mut zend_object) {
    if T::HAS_STATE {
        // SAFETY: the caller's contract.
        unsafe { slot::<T>(object).flag.set(UNCONSTRUCTED) }
    }
}

/// Moves the state out, unless there is none or it is borrowed. A borrow outlives its object only in a
/// fiber that the engine has abandoned, or through `mem::forget`.
#[inline(always)]
pub(super) unsafe fn take<T: PhpClass>(object: *mut zend_object) -> Option<T> {
    // SAFETY: the caller's contract; the flag says that the state is there and that no one else uses it.
    unsafe {
        let slot = T::HAS_STATE.then(|| slot::<T>(object)).filter(|slot| slot.flag.get() == FREE)?;
        slot.flag.set(UNCONSTRUCTED);
        let mut state = (*slot.state.get()).assume_init_read();
        prop::unbind(&mut state);
        Some(state)
    }
}

/// A borrowed object is in use, so what it holds is alive anyway and need not be reported.
#[inline(always)]
pub(super) unsafe fn trace<T: PhpClass>(object: *mut zend_object, tracer: &mut Tracer<'_>) {
    // SAFETY: as in `take`.
    unsafe {
        if T::HAS_STATE && T::MAY_HOLD_VALUES && slot::<T>(object).flag.get() == FREE {
            (*slot::<T>(object).state.get()).assume_init_ref().trace(tracer);
        }
    }
}

/// Whether `state` is the struct of `object`.
#[inline(always)]
pub(super) unsafe fn belongs_to<T: PhpClass>(state: &T, object: *mut zend_object) -> bool {
    // SAFETY: the caller's contract.
    if T::HAS_STATE {
        std::ptr::eq(unsafe { slot::<T>(object) }.state.get().cast(), state)
    } else {
        state.props_belong_to(object)
    }
}
