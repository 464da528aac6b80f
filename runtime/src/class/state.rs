//! Where an object keeps its Rust state.
//!
//! Each class with state adds one slot in front of its parent's: `[child][parent][zend_object][properties]`.
//! A slot is therefore at the same offset in an object of any subclass. Under a parent that is not written in
//! Rust, the slots stand in front of an [attached] block instead.
//!
//! Every function here requires `object` to be a live instance of `T`.

use std::cell::{Cell, UnsafeCell};
use std::mem::{MaybeUninit, align_of, size_of};

use super::trace::Tracer;
use super::{Parent, PhpClass, attached, prop};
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

/// The slot, unless `T` has no state or the object has no room for it.
#[inline(always)]
pub(super) unsafe fn slot<'a, T: PhpClass>(object: *mut zend_object) -> Option<&'a Slot<T>> {
    if !T::HAS_STATE {
        return None;
    }
    // SAFETY: the object or its block was allocated with this room before it.
    unsafe {
        let end: *mut u8 =
            if T::IS_FOREIGN { attached::block::<T>(object)?.as_ptr().cast() } else { object.cast() };
        let (start, align) = (end.sub(T::STATE_BYTES), align_of::<Slot<T>>());
        let start = if align > HEAP_ALIGN {
            start.map_addr(|address| address.next_multiple_of(align))
        } else {
            start
        };
        std::hint::assert_unchecked(!start.is_null());
        Some(&*start.cast())
    }
}

/// The borrow flag. With no slot, that is [`UNCONSTRUCTED`].
#[inline(always)]
pub(super) unsafe fn flag<T: PhpClass>(object: *mut zend_object) -> isize {
    // SAFETY: the caller's contract.
    unsafe { slot::<T>(object) }.map_or(UNCONSTRUCTED, |slot| slot.flag.get())
}

#[inline(always)]
pub(super) unsafe fn init<T: PhpClass>(object: *mut zend_object) {
    // SAFETY: the caller's contract.
    if let Some(slot) = unsafe { slot::<T>(object) } {
        slot.flag.set(UNCONSTRUCTED);
    }
}

/// Moves the state out, unless there is none or it is borrowed. A borrow outlives its object only in a
/// fiber that the engine has abandoned, or through `mem::forget`.
#[inline(always)]
pub(super) unsafe fn take<T: PhpClass>(object: *mut zend_object) -> Option<T> {
    // SAFETY: the caller's contract; the flag says that the state is there and that no one else uses it.
    unsafe {
        let slot = slot::<T>(object).filter(|slot| slot.flag.get() == FREE)?;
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
        if T::MAY_HOLD_VALUES
            && let Some(slot) = slot::<T>(object).filter(|slot| slot.flag.get() == FREE)
        {
            (*slot.state.get()).assume_init_ref().trace(tracer);
        }
    }
}

/// Whether `state` is the struct of `object`.
#[inline(always)]
pub(super) unsafe fn belongs_to<T: PhpClass>(state: &T, object: *mut zend_object) -> bool {
    // SAFETY: the caller's contract.
    match unsafe { slot::<T>(object) } {
        Some(slot) => std::ptr::eq(slot.state.get().cast(), state),
        None => !T::HAS_STATE && state.props_belong_to(object),
    }
}
