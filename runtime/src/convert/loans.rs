//! The first few borrows of objects' state that a conversion opens. They take no allocation and no indirect
//! call, so a `&T` parameter costs about what it does in C.

use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;

use crate::sys::zend_object;
use crate::value::{Object, counted};

/// [`Loans::settle`] names each place.
const ROOM: usize = 3;

#[derive(Clone, Copy)]
struct Loan {
    object: *mut zend_object,
    flag: *const Cell<isize>,
    /// What ending the borrow adds to the flag.
    refund: isize,
}

/// Borrows that the scope ends.
pub(crate) struct Loans {
    count: Cell<usize>,
    loans: UnsafeCell<MaybeUninit<[Loan; ROOM]>>,
}

impl Loans {
    /// Makes an empty one in `place`, which can be written.
    #[inline(always)]
    pub(super) unsafe fn initialise(place: *mut Self) {
        // SAFETY: the caller's contract.
        unsafe { (&raw mut (*place).count).write(Cell::new(0)) }
    }

    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        self.count.get() < ROOM
    }

    /// Keeps `object` alive, and adds `refund` to `flag` at the end.
    ///
    /// # Safety
    /// There is room, and the flag lives as long as the object.
    #[inline(always)]
    pub(crate) unsafe fn push(&self, object: &Object<'_>, flag: *const Cell<isize>, refund: isize) {
        let object = object.as_ptr();
        // SAFETY: the caller's contract.
        unsafe {
            counted::pin(object.cast());
            self.loans.get().cast::<Loan>().add(self.count.get()).write(Loan { object, flag, refund });
        }
        self.count.set(self.count.get() + 1);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count.get() == 0
    }

    /// Ends the borrows. Dropping the scope does that too, but out of line.
    ///
    /// # Safety
    /// This is the last use of the loans, and of what they lent.
    #[inline(always)]
    pub(crate) unsafe fn settle(&self) {
        let count = self.count.get();
        // Spelled out, so that each place is a constant and can stay in registers.
        // SAFETY: the first `count` loans were pushed.
        unsafe {
            if count > 0 {
                self.end(0);
                if count > 1 {
                    self.end(1);
                    if count > 2 {
                        self.end(2);
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn end(&self, index: usize) {
        // SAFETY: the loan was pushed, and owns one reference.
        unsafe {
            let Loan { object, flag, refund } = *self.loans.get().cast::<Loan>().add(index);
            (*flag).update(|flag| flag + refund);
            counted::unpin(object.cast());
        }
    }
}
