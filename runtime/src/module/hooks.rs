//! How a feature or an exported item takes part in the module's life, at no cost to extensions without it.
//!
//! An item is exported as [`Export::Hooks`](super::items::Export::Hooks). A feature with no item keeps a
//! `static` [`HooksDef`] and [arms](HooksDef::arm) it on each use.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::{iter, ptr};

use super::info::Info;
use super::startup::{Failure, Startup};
use crate::engine::{Php, bailout};
use crate::error::{Result, boundary, panic};

/// Functions to run at the stages of the module's life. Start from `HooksDef::none`.
pub struct HooksDef {
    /// At module startup, after classes and constants. Only exported hooks are there in time.
    pub(crate) startup: Option<StartupHook>,
    /// At RINIT, on the request's thread. Only hooks that were armed at startup are there in time.
    pub(crate) request_start: Option<fn(Php<'_>) -> Result<()>>,
    /// Whether `startup` runs before that of the other hooks.
    pub(crate) is_early: bool,
    /// After every `request_start`, in source order, and free to bail out. Only for exported hooks.
    pub(crate) before_script: Option<unsafe fn()>,
    /// For `phpinfo()`. Only for exported hooks.
    pub(crate) info: Option<InfoHook>,
    /// At RSHUTDOWN, on the request's thread. PHP code can still run, now and afterwards.
    pub(crate) request_end: Option<fn(Php<'_>) -> Result<()>>,
    /// After the request, on its thread. No PHP value is left.
    pub(crate) after_request: Option<fn()>,
    /// At module shutdown, before the library is unloaded. The hooks are disarmed by then.
    pub(crate) shutdown: Option<fn()>,
    /// When a thread leaves PHP, on that thread. For the one that shuts the module down, after every `shutdown`.
    pub(crate) thread_end: Option<fn()>,
    pub(crate) link: Link,
}

type StartupHook = fn(&Startup) -> Result<(), Failure>;
type InfoHook = fn(Php<'_>, &mut Info) -> Result<()>;

/// The names of the functions in an author's `impl`, so that the others are not installed.
#[derive(Clone, Copy)]
pub struct Declared(pub &'static [&'static str]);

impl Declared {
    pub(crate) const fn has(self, name: &str) -> bool {
        const fn are_equal(one: &[u8], other: &[u8]) -> bool {
            match (one, other) {
                ([first, one @ ..], [second, other @ ..]) => *first == *second && are_equal(one, other),
                _ => one.len() == other.len(),
            }
        }
        match self.0 {
            [first, rest @ ..] => are_equal(first.as_bytes(), name.as_bytes()) || Self(rest).has(name),
            [] => false,
        }
    }

    /// `hook`, if the author wrote `name`.
    pub(crate) const fn keep<F: Copy>(self, name: &str, hook: F) -> Option<F> {
        if self.has(name) { Some(hook) } else { None }
    }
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
            is_early: false,
            before_script: None,
            info: None,
            thread_end: None,
            link,
        }
    }

    /// Runs the startup hook, then arms the others.
    pub(super) fn start(&'static self, startup: &Startup) -> Result<(), Failure> {
        self.startup.map_or(Ok(()), |hook| hook(startup))?;
        let after = [self.after_request, self.shutdown, self.thread_end];
        if self.request_start.or(self.request_end).is_some() || after.iter().any(Option::is_some) {
            self.arm();
        }
        Ok(())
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
    armed.iter().filter_map(|hooks| hooks.thread_end).for_each(shielded);
}

/// The destructor of the module's globals. Those of threads that are still there at shutdown find no hook armed.
#[cfg(php_zts)]
pub(super) unsafe extern "C" fn end_thread(_globals: *mut std::ffi::c_void) {
    if !crate::engine::request::is_running() {
        list(ARMED.load(Acquire)).filter_map(|hooks| hooks.thread_end).for_each(shielded);
    }
}

/// [`boundary::enter`] that stops a bailout, since some builds end the process on one from RSHUTDOWN.
///
/// # Safety
/// A request is starting or ending on this thread.
#[inline(never)]
pub(crate) unsafe fn contain(hook: fn(Php<'_>) -> Result<()>) {
    // SAFETY: the caller's contract. `enter` has run every destructor before it bails out.
    unsafe { bailout::swallow(move || boundary::enter(hook)) };
}

/// Runs `body` outside a request, where the panic hook has printed any panic.
#[inline(never)]
pub(crate) fn shielded(body: impl FnOnce()) {
    drop(catch_unwind(AssertUnwindSafe(body)).map_err(panic::describe));
}
