//! How a feature or an exported item takes part in the module's life, at no cost to extensions without it.
//!
//! An item is exported as [`Export::Hooks`](super::items::Export::Hooks). A feature with no item keeps a
//! `static` [`HooksDef`] and [arms](HooksDef::arm) it on each use.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::{iter, ptr};

use super::startup::{Failure, Startup};
use crate::engine::{Php, bailout};
use crate::error::{Result, boundary, panic};

/// Functions to run at the stages of the module's life. Start from [`HooksDef::none`].
pub struct HooksDef {
    /// At module startup, after classes and constants. Only exported hooks are there in time.
    pub(crate) startup: Option<fn(&Startup) -> Result<(), Failure>>,
    /// At RINIT, on the request's thread. Only hooks that were armed at startup are there in time.
    pub(crate) request_start: Option<fn(Php<'_>) -> Result<()>>,
    /// At RSHUTDOWN, on the request's thread. PHP code can still run, now and afterwards.
    pub(crate) request_end: Option<fn(Php<'_>) -> Result<()>>,
    /// After the request, on its thread. No PHP value is left.
    pub(crate) after_request: Option<fn()>,
    /// At module shutdown, before the library is unloaded. The hooks are disarmed by then.
    pub(crate) shutdown: Option<fn()>,
    pub(crate) link: Link,
}

/// A place in the list of armed hooks.
pub(crate) struct Link {
    is_armed: AtomicBool,
    next: AtomicPtr<HooksDef>,
}

/// The hooks that were armed last.
static ARMED: AtomicPtr<HooksDef> = AtomicPtr::new(ptr::null_mut());

impl HooksDef {
    /// No hooks.
    pub(crate) const fn none() -> Self {
        let link = Link { is_armed: AtomicBool::new(false), next: AtomicPtr::new(ptr::null_mut()) };
        Self {
            startup: None,
            request_start: None,
            request_end: None,
            after_request: None,
            shutdown: None,
            link,
        }
    }

    /// Has the hooks run on every thread from now until the module shuts down, the last armed first.
    #[inline]
    pub(crate) fn arm(&'static self) {
        // A thread that loses the race waits, or its own request could end unseen.
        if !self.link.is_armed.load(Acquire) {
            self.enlist();
        }
    }

    #[cold]
    fn enlist(&'static self) {
        static BUSY: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _busy = BUSY.lock();
        if !self.link.is_armed.load(Relaxed) {
            self.link.next.store(ARMED.load(Relaxed), Relaxed);
            ARMED.store(ptr::from_ref(self).cast_mut(), Release);
            self.link.is_armed.store(true, Release);
        }
    }
}

#[inline]
fn list(first: *mut HooksDef) -> impl Iterator<Item = &'static HooksDef> {
    // SAFETY: only statics are put in the list.
    unsafe { iter::successors(first.as_ref(), |hooks| hooks.link.next.load(Relaxed).as_ref()) }
}

/// # Safety
/// As for [`boundary::enter`].
#[inline]
pub(super) unsafe fn start_request() {
    // SAFETY: the caller's contract.
    list(ARMED.load(Acquire))
        .filter_map(|hooks| hooks.request_start)
        .for_each(|hook| unsafe { contain(hook) });
}

/// # Safety
/// As for [`boundary::enter`].
#[inline]
pub(super) unsafe fn end_request() {
    // SAFETY: the caller's contract.
    list(ARMED.load(Acquire)).filter_map(|hooks| hooks.request_end).for_each(|hook| unsafe { contain(hook) });
}

#[inline]
pub(super) fn after_request() {
    list(ARMED.load(Acquire)).filter_map(|hooks| hooks.after_request).for_each(shielded);
}

pub(super) fn shut_down() {
    let armed: Vec<_> = list(ARMED.swap(ptr::null_mut(), Acquire)).collect();
    armed.iter().for_each(|hooks| hooks.link.is_armed.store(false, Relaxed));
    armed.iter().filter_map(|hooks| hooks.shutdown).for_each(shielded);
}

/// [`boundary::enter`] that stops a bailout, as the engine does around each module's RSHUTDOWN.
///
/// # Safety
/// A request is starting or ending on this thread.
#[inline(never)]
pub(crate) unsafe fn contain(hook: fn(Php<'_>) -> Result<()>) {
    // SAFETY: the caller's contract. `enter` has run every destructor before it bails out.
    unsafe { bailout::swallow(move || _ = boundary::enter(hook)) }
}

/// Runs `body` outside a request, where the panic hook has printed any panic.
#[inline(never)]
pub(crate) fn shielded(body: impl FnOnce()) {
    drop(catch_unwind(AssertUnwindSafe(body)).map_err(panic::describe));
}
