//! Keeps PHP code from running where the engine does not expect any, as in most of its hooks.
//!
//! While the thread is sealed there is no [`Php`] token, and a dropped `Held` keeps its value until the request
//! ends. No fiber can switch either, so seals nest.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Php;

/// No hook is running.
pub(crate) const OPEN: u8 = 0;
/// A hook is running, and PHP code must not.
pub(crate) const SEALED: u8 = 1;
/// A hook is running PHP code, with fibers blocked.
pub(crate) const UNSEALED: u8 = 2;

crate::__php_local!(static STATE: AtomicU8 = AtomicU8::new(OPEN));

/// One of the constants above. On a thread that is not PHP's, it means nothing.
#[inline(always)]
pub(crate) fn state() -> u8 {
    // SAFETY: the type is `Sync`.
    unsafe { STATE.get() }.load(Relaxed)
}

/// Sets the state until it is dropped.
pub(crate) struct Switch(u8);

impl Switch {
    #[inline(always)]
    pub(crate) fn to(new: u8) -> Self {
        let old = state();
        // SAFETY: the type is `Sync`.
        unsafe { STATE.get() }.store(new, Relaxed);
        Self(old)
    }
}

impl Drop for Switch {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the type is `Sync`.
        unsafe { STATE.get() }.store(self.0, Relaxed);
    }
}

/// Proof that this thread is serving a request, for hooks in which PHP code cannot run.
///
/// It gives access to INI settings and to state. A [`Php`] converts to it.
#[derive(Clone, Copy, Debug)]
pub struct Request<'r>(PhantomData<Php<'r>>);

impl Request<'_> {
    /// # Safety
    /// The request does not reach `post_deactivate` during the lifetime, which authors must not get to choose.
    #[inline(always)]
    pub(crate) const unsafe fn assume() -> Self {
        Self(PhantomData)
    }
}

impl<'r> From<Php<'r>> for Request<'r> {
    #[inline(always)]
    fn from(_: Php<'r>) -> Self {
        Self(PhantomData)
    }
}
