//! Puts a function of ours in one of the engine's function pointers, and takes it out again.

use std::cell::Cell;
use std::mem::transmute_copy;

/// What a pointer held, and what it holds now. `F` is a function pointer.
pub(crate) struct Patch<F>(Cell<Option<(Option<F>, F)>>);

// SAFETY: the contracts of `apply` and `remove`.
unsafe impl<F> Sync for Patch<F> {}

impl<F: Copy> Patch<F> {
    pub(crate) const fn new() -> Self {
        Self(Cell::new(None))
    }

    /// Replaces the pointer, unless that has been done.
    ///
    /// # Safety
    /// No other thread is using the pointer or this patch.
    #[inline]
    pub(crate) unsafe fn apply(&self, pointer: *mut Option<F>, ours: F) {
        if self.0.get().is_none() {
            // SAFETY: the caller's contract.
            self.0.set(Some((unsafe { pointer.replace(Some(ours)) }, ours)));
        }
    }

    /// The function that ours must call in turn.
    #[inline]
    pub(crate) fn previous(&self) -> Option<F> {
        self.0.get()?.0
    }

    /// Restores the pointer, unless another extension has replaced it since and will do that.
    ///
    /// # Safety
    /// As for [`apply`](Self::apply).
    #[inline]
    pub(crate) unsafe fn remove(&self, pointer: *mut Option<F>) {
        // SAFETY: the caller's contract. An optional function pointer is one word.
        unsafe {
            if let Some((previous, ours)) = self.0.take()
                && pointer.cast::<usize>().read() == transmute_copy::<F, usize>(&ours)
            {
                pointer.write(previous);
            }
        }
    }
}
