//! The first few borrows of objects' state that a conversion opens. They take no allocation and no indirect
//! call, so a `&T` parameter costs about what it does in C.

use std::cell::Cell;
use std::mem::MaybeUninit;

use crate::sys::zend_object;
use crate::value::{Object, counted};

const ROOM: usize = 3;

#[derive(Clone, Copy)]
struct Loan {
    object: *mut zend_object,
    flag: *const Cell<isize>,
    /// What ending the borrow adds to the flag.
    refund: isize,
}

/// Borrows that end when this is dropped.
pub(crate) struct Loans {
    count: Cell<usize>,
    loans: [Cell<MaybeUninit<Loan>>; ROOM],
}

impl Loans {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { count: Cell::new(0), loans: [const { Cell::new(MaybeUninit::uninit()) }; ROOM] }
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
        // SAFETY: the object is live. Each loan takes stack, so loans cannot overflow the count.
        unsafe { (*object).gc.refcount += 1 };
        self.loans[self.count.get()].set(MaybeUninit::new(Loan { object, flag, refund }));
        self.count.set(self.count.get() + 1);
    }
}

impl Drop for Loans {
    #[inline(always)]
    fn drop(&mut self) {
        for index in (0..ROOM).rev().filter(|&index| index < self.count.get()) {
            // SAFETY: the loan was pushed, and owns one reference.
            unsafe {
                let Loan { object, flag, refund } = self.loans[index].get().assume_init();
                (*flag).update(|flag| flag + refund);
                counted::unpin(object.cast());
            }
        }
    }
}
