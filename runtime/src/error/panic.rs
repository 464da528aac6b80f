//! Describes a caught panic.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::{env, mem};

use crate::engine::bailout::Unwind;
use crate::engine::{Php, request};

/// A source position, in a fixed buffer so that the thread-local needs no destructor.
#[derive(Clone, Copy)]
struct Place {
    text: [u8; 200],
    length: usize,
}

thread_local! {
    static LAST_PLACE: Cell<Option<Place>> = const { Cell::new(None) };
    /// Whether this thread is inside `capture`.
    static IS_CAPTURING: Cell<bool> = const { Cell::new(false) };
}

/// Keeps panics in a request off standard error, since they reach the script as exceptions.
///
/// The hook belongs to this library's own copy of `std`. A panic is still printed when `RUST_BACKTRACE` is
/// set, on other threads, and when the last one has not been reported, as before an abort.
pub(crate) fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = info.location().map(|location| {
                let whole = location.to_string();
                let tail = &whole.as_bytes()[whole.len().saturating_sub(200)..];
                let mut text = [0; 200];
                text[..tail.len()].copy_from_slice(tail);
                Place { text, length: tail.len() }
            });
            let is_second = LAST_PLACE.replace(place).is_some();
            let wants_trace = env::var_os("RUST_BACKTRACE").is_some_and(|setting| setting != "0");
            let is_reported = request::is_running() && request::is_sealed() || Php::with(|_| ()).is_some();
            if is_second || wants_trace || !IS_CAPTURING.get() && !is_reported {
                print(info);
            }
        }));
    });
}

/// Runs a part of a task. A panic is not printed, since its message goes to the script.
#[cfg(feature = "tokio")]
pub(crate) fn capture<R>(body: impl FnOnce() -> R) -> Result<R, String> {
    let before = IS_CAPTURING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    IS_CAPTURING.set(before);
    result.map_err(|payload| describe(payload).unwrap_or_default())
}

/// The message for a payload, or `None` if it only stands for the end of the script.
pub(crate) fn describe(payload: Box<dyn Any + Send>) -> Option<String> {
    if payload.is::<Unwind>() {
        return None;
    }
    let text =
        payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    let place = LAST_PLACE
        .take()
        .map(|place| format!(" at {}", String::from_utf8_lossy(&place.text[..place.length])));
    let message = format!("Rust panicked{}: {}", place.unwrap_or_default(), text.unwrap_or("(no message)"));
    // The payload is the author's, and dropping it may panic again.
    if let Err(second) = panic::catch_unwind(AssertUnwindSafe(|| drop(payload))) {
        LAST_PLACE.take();
        mem::forget(second);
    }
    Some(message)
}
