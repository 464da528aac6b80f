//! The proof that a request is running on this thread.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use super::globals::{self, eg};
use super::seal;

thread_local! {
    static RUNNING: Cell<bool> = const { Cell::new(false) };
}

/// Proof that PHP is running a request on this thread.
///
/// It has no size and cannot leave the thread or outlive the call from PHP. The handles that carry its
/// lifetime, such as [`Str`](crate::Str) and [`Array`](crate::Array), therefore need no checks.
/// Add a `Php` parameter to any exported function to get one; PHP does not see that parameter.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn answer(php: Php<'_>) -> Str<'_> {
///     Str::new(php, "forty-two")
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Php<'r>(PhantomData<(&'r (), *mut ())>);

impl Php<'_> {
    /// Runs `body` with a token, for code that was not handed one, such as a `Drop` impl.
    ///
    /// Returns `None` on other threads, between requests, while the engine is tearing objects down, and in hooks
    /// where PHP code cannot run.
    pub fn with<R>(body: impl for<'r> FnOnce(Php<'r>) -> R) -> Option<R> {
        // SAFETY: `RUNNING` is set only on PHP's threads, and a request cannot end while a frame of its own runs.
        unsafe { (RUNNING.get() && !is_sealed() && (*eg()).active).then(|| body(Php::assume())) }
    }

    /// Makes a token out of nothing.
    ///
    /// # Safety
    /// A request runs on this thread for the whole lifetime, which authors must not get to choose.
    #[inline(always)]
    pub(crate) const unsafe fn assume() -> Self {
        Self(PhantomData)
    }
}

impl fmt::Debug for Php<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Php")
    }
}

/// Whether this thread is in a request.
pub(crate) fn is_running() -> bool {
    RUNNING.get()
}

/// Whether PHP's thread is in a hook where PHP code cannot run.
#[inline(always)]
pub(crate) fn is_sealed() -> bool {
    seal::state() == seal::SEALED
}

/// Marks the start of a request on this thread.
pub(crate) fn begin() {
    globals::locate();
    RUNNING.set(true);
}

/// Marks the end of this thread's request.
pub(crate) fn end() {
    RUNNING.set(false);
}

/// Runs `body` with [`Php::with`] switched off. The engine must be blocking fiber switches.
pub(crate) fn without_token<R>(body: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            RUNNING.set(self.0);
        }
    }
    let _restore = Restore(RUNNING.replace(false));
    body()
}
