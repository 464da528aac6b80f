//! Rust state behind the engine's streams and filters, and the way in for their operations.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::{io, ptr};

use super::handle::{closed, in_use};
use super::pin::Pin;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, boundary};
use crate::module::hooks::{self, HooksDef};
use crate::sys::php_stream;

thread_local! {
    /// The engine keeps only the keys. It never finishes closing a stream once that has bailed out.
    static STATES: ManuallyDrop<RefCell<BTreeMap<usize, Rc<dyn Any>>>> =
        const { ManuallyDrop::new(RefCell::new(BTreeMap::new())) };
}

static HOOKS: HooksDef = HooksDef { after_request: Some(drop_leftovers), ..HooksDef::none() };

fn drop_leftovers() {
    STATES.with(|states| states.take()).into_values().for_each(|state| hooks::shielded(|| drop(state)));
}

/// Keeps `state` until it is detached or the request ends. The key is for the engine's `abstract` field.
pub(super) fn attach<T: 'static>(_: Php<'_>, state: T) -> *mut c_void {
    HOOKS.arm();
    let state = Rc::new(RefCell::new(state));
    let key = Rc::as_ptr(&state).addr();
    STATES.with(|states| states.borrow_mut().insert(key, state));
    ptr::without_provenance_mut(key)
}

/// Lends the state to `access`. PHP code that `access` runs may come back for it, and gets an error.
pub(super) fn with<T: 'static, R>(
    key: *mut c_void,
    access: impl FnOnce(&mut T) -> io::Result<R>,
) -> io::Result<R> {
    let state = STATES.with(|states| states.borrow().get(&key.addr()).cloned());
    let state = state.and_then(|state| state.downcast::<RefCell<T>>().ok()).ok_or_else(closed)?;
    access(&mut *state.try_borrow_mut().map_err(|_| in_use())?)
}

/// Takes the state back. If it is lent, the borrower drops it.
pub(super) fn detach<T: 'static>(key: *mut c_void) -> Option<T> {
    let state = STATES.with(|states| states.borrow_mut().remove(&key.addr()))?;
    Rc::into_inner(state.downcast::<RefCell<T>>().ok()?).map(RefCell::into_inner)
}

/// Runs an operation for the engine, with `stream` pinned unless it is null. An error is reported and gives `None`.
///
/// # Safety
/// As for [`boundary::enter`], and the stream is live.
pub(super) unsafe fn serve<R: Copy>(
    stream: *mut php_stream,
    operation: impl for<'r> FnOnce(Php<'r>) -> io::Result<R>,
) -> Option<R> {
    let mut result = None;
    // SAFETY: the caller's contract.
    unsafe {
        boundary::enter_to_finish(|php| {
            // The report runs the error handler, so the pin outlasts it.
            let _pin = (!stream.is_null()).then(|| Pin::shared(stream));
            result = operation(php).map_err(|error| report(php, error)).ok();
            // The engine's loops stop only at a failure, and the author may have ignored the halt.
            result = result.filter(|_| stream.is_null() || !php.is_halting());
        });
    }
    result
}

/// Throws an exception that the error carries. Any other is a warning, as with PHP's own streams.
pub(super) fn report(php: Php<'_>, error: io::Error) {
    // SAFETY: the token proves that the globals exist.
    let can_throw = unsafe { !(*eg()).current_execute_data.is_null() };
    let thrown = if can_throw && Error::is_carried_by(&error) {
        Err(error.into())
    } else {
        php.warn(error.to_string())
    };
    if let (Err(error), true) = (thrown, can_throw) {
        error.throw(php);
    }
}

/// Whether a request is running, which a wrapper or filter cannot take for granted.
pub(super) fn is_in_request() -> bool {
    Php::with(|_| ()).is_some()
}
