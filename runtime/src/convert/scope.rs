//! Keeps alive what a converted value borrows, beside the value it was converted from.

use std::borrow::Cow;
use std::cell::{Cell, UnsafeCell};
use std::mem::{ManuallyDrop, MaybeUninit, align_of, size_of};
use std::ptr;

use super::loans::Loans;
use super::nesting::{Level, Nesting};
use crate::engine::Php;
use crate::error::Result;
use crate::value::{Array, Value};

/// The context of a conversion from PHP. It lives as long as the converted value may borrow.
///
/// It costs nothing unless something is put in it.
pub struct Scope<'r> {
    /// The most recent entry.
    last: Cell<*mut Header>,
    /// The first entry lives here if it fits. A scope that has entries is never moved.
    inline: UnsafeCell<MaybeUninit<[usize; 8]>>,
    nesting: Nesting,
    pub(crate) loans: Loans,
    php: Php<'r>,
}

struct Header {
    previous: *mut Header,
    release: unsafe fn(*mut Header),
}

#[repr(C)]
struct Entry<T> {
    header: Header,
    value: T,
}

impl<'r> Scope<'r> {
    #[inline(always)]
    pub(crate) fn new(php: Php<'r>) -> Self {
        // A struct literal would be a constant, whose empty parts the optimiser fills with zeros.
        let mut scope = MaybeUninit::<Self>::uninit();
        let fields = scope.as_mut_ptr();
        // SAFETY: the other fields need no value.
        unsafe {
            (&raw mut (*fields).last).write(Cell::new(ptr::null_mut()));
            (&raw mut (*fields).nesting).write(Nesting::new());
            (&raw mut (*fields).php).write(php);
            Loans::initialise(&raw mut (*fields).loans);
            scope.assume_init()
        }
    }

    /// The request's token.
    #[inline]
    pub fn php(&self) -> Php<'r> {
        self.php
    }

    /// Extends the life of a value to that of the scope. This is how to borrow from what an array yields.
    #[inline(always)]
    pub fn hold<'a>(&'a self, value: Cow<'a, Value<'r>>) -> &'a Value<'r> {
        match value {
            Cow::Borrowed(value) => value,
            // SAFETY: a value is good for the whole request.
            Cow::Owned(value) => unsafe { self.keep(value) },
        }
    }

    /// Counts `array` against the limits on nesting, until the result is dropped.
    #[inline(always)]
    pub(crate) fn enter(&self, array: &Array<'r>) -> Result<Level<'_>> {
        self.nesting.enter(array)
    }

    /// Moves `value` into the scope, which drops its entries newest first.
    ///
    /// # Safety
    /// Dropping `value` is sound when the scope ends, which may be after borrows inside it have expired.
    #[inline]
    #[allow(clippy::mut_from_ref)]
    pub(crate) unsafe fn keep<T>(&self, value: T) -> &mut T {
        let previous = self.last.get();
        let fits =
            size_of::<Entry<T>>() <= size_of_val(&self.inline) && align_of::<T>() <= align_of::<usize>();
        // SAFETY: each entry is paired with the function that undoes its allocation.
        unsafe {
            let entry = if previous.is_null() && fits {
                let release = |entry: *mut Header| entry.cast::<Entry<T>>().drop_in_place();
                let entry = self.inline.get().cast::<Entry<T>>();
                entry.write(Entry { header: Header { previous, release }, value });
                entry
            } else {
                let release = |entry: *mut Header| drop(Box::from_raw(entry.cast::<Entry<T>>()));
                Box::into_raw(Box::new(Entry { header: Header { previous, release }, value }))
            };
            self.last.set(entry.cast());
            &mut (*entry).value
        }
    }

    /// Does what dropping does, inlined.
    ///
    /// # Safety
    /// Neither the scope nor anything that was converted in it is used again, and it is not dropped afterwards.
    #[inline(always)]
    pub(crate) unsafe fn close(&self) {
        // SAFETY: the caller's contract.
        unsafe { self.loans.settle() };
        // Passing the entries and not the scope lets that stay in registers.
        let last = self.last.get();
        if !last.is_null() {
            // SAFETY: the caller's contract.
            unsafe { release_entries(last) };
        }
    }

    #[inline(never)]
    fn close_out_of_line(&self) {
        // SAFETY: the scope is being dropped.
        unsafe { self.close() }
    }
}

/// Drops the entry `last`, if there is one, and those before it. They are not used again.
#[inline(never)]
unsafe fn release_entries(mut last: *mut Header) {
    /// Goes on with the rest if a destructor panics.
    struct Rest(*mut Header);
    impl Drop for Rest {
        fn drop(&mut self) {
            // SAFETY: these have not been released.
            unsafe { release_entries(self.0) };
        }
    }

    while !last.is_null() {
        // SAFETY: the link is read first, so each entry is released once.
        unsafe {
            let rest = Rest((*last).previous);
            ((*last).release)(last);
            last = ManuallyDrop::new(rest).0;
        }
    }
}

impl Drop for Scope<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.last.get().is_null() || !self.loans.is_empty() {
            self.close_out_of_line();
        }
    }
}
