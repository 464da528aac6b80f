//! The engine's observer API: calls, errors and fibers.

use std::ffi::c_int;

use super::frame::{self, Frame, Function};
use super::table;
use crate::engine::globals::{cg, eg};
use crate::engine::{Request, request};
use crate::module::hooks::{Declared, HooksDef};
use crate::module::shield::enter_sealed;
use crate::module::startup::{Failure, Startup};
use crate::sys::{self, zend_execute_data, zend_fiber_context, zend_string, zval};

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallEnd {
    /// It returned.
    Returned,
    /// A generator yielded. It begins again when it is resumed.
    Yielded,
    /// An exception left it.
    Threw,
    /// `exit`, a fatal error, or the destruction of its fiber or generator stopped it.
    Stopped,
}

/// A notice, a warning or an error, before any handler sees it and whatever `error_reporting` is.
#[derive(Clone, Copy, Debug)]
pub struct Diagnostic<'a> {
    /// The value of `E_WARNING` or another of those constants.
    pub level: i32,
    /// The message.
    pub message: &'a [u8],
    /// The file.
    pub file: &'a [u8],
    /// The line.
    pub line: u32,
}

/// Tells a fiber from every other that exists. Once it is destroyed, a new one may get the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FiberId(usize);

impl FiberId {
    /// The stack that the script starts on.
    pub const MAIN: Self = Self(0);

    unsafe fn of(context: *mut zend_fiber_context) -> Self {
        // SAFETY: fibers switch only during a request.
        if context == unsafe { (*eg()).main_fiber_context } { Self::MAIN } else { Self(context.addr()) }
    }
}

/// Watches calls, errors and fibers. Write the hooks that you need, under `#[php_hooks]`: the others cost nothing.
///
/// A panic in a hook goes to the error log. The extension must be loaded when PHP starts, and not by `dl()`.
///
/// ```no_run
/// use std::cell::Cell;
/// use howdah::compiler::{Frame, Function, Observer};
/// use howdah::prelude::*;
/// use howdah::{PerRequest, Request};
///
/// static QUERIES: PerRequest<Cell<u32>> = PerRequest::new(Cell::default);
///
/// struct Counter;
///
/// #[php_hooks]
/// impl Observer for Counter {
///     fn observes(_: Request<'_>, function: Function<'_>) -> bool {
///         function.name() == Some(b"query")
///     }
///
///     fn begin(frame: Frame<'_>) {
///         QUERIES.get(frame).update(|count| count + 1);
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Observer: Sized {
    /// Whether to install the hooks at all. It is asked once, when the module starts.
    fn is_enabled(startup: &Startup) -> bool {
        true
    }

    /// Whether `begin` and `end` run for a function. It is asked before the function's first call in a request.
    /// Built-in functions can be observed since PHP 8.2.
    fn observes(request: Request<'_>, function: Function<'_>) -> bool {
        true
    }

    /// A function is called, a file starts to run, or a generator is resumed.
    fn begin(frame: Frame<'_>) {}

    /// The innermost call of the running fiber ends.
    fn end(frame: Frame<'_>, how: CallEnd) {}

    /// PHP raises a diagnostic during a request.
    fn error(request: Request<'_>, diagnostic: Diagnostic<'_>) {}

    /// A fiber is about to start.
    fn fiber_init(request: Request<'_>, fiber: FiberId) {}

    /// One fiber is about to give way to another.
    fn fiber_switch(request: Request<'_>, from: FiberId, to: FiberId) {}

    /// A fiber has ended.
    fn fiber_destroy(request: Request<'_>, fiber: FiberId) {}

    #[doc(hidden)]
    const ADD_PHP_HOOKS_ATTRIBUTE: Declared;

    #[doc(hidden)]
    #[allow(clippy::declare_interior_mutable_const)]
    const HOOKS: HooksDef = HooksDef { startup: Some(register::<Self>), ..HooksDef::none() };
}

macro_rules! declares {
    ($name:literal) => {
        const { T::ADD_PHP_HOOKS_ATTRIBUTE.has($name) }
    };
}

fn register<T: Observer>(startup: &Startup) -> Result<(), Failure> {
    if !T::is_enabled(startup) {
        return Ok(());
    }
    startup.require_early("an observer")?;
    // SAFETY: PHP is starting, and each call adds to a persistent list.
    unsafe {
        if declares!("begin") || declares!("end") || declares!("observes") {
            sys::zend_observer_fcall_register(Some(choose::<T>));
        }
        if declares!("error") {
            sys::zend_observer_error_register(Some(error::<T>));
        }
        if declares!("fiber_init") {
            sys::zend_observer_fiber_init_register(Some(fiber_init::<T>));
        }
        if declares!("fiber_switch") {
            sys::zend_observer_fiber_switch_register(Some(fiber_switch::<T>));
        }
        if declares!("fiber_destroy") {
            sys::zend_observer_fiber_destroy_register(Some(fiber_destroy::<T>));
        }
    }
    Ok(())
}

unsafe extern "C" fn choose<T: Observer>(frame: *mut zend_execute_data) -> sys::zend_observer_fcall_handlers {
    // SAFETY: the engine calls this, with the frame of a call that is about to begin.
    let is_observed =
        unsafe { enter_sealed(|| T::observes(Request::assume(), Frame::new(frame).function())) }
            == Some(true);
    sys::zend_observer_fcall_handlers {
        begin: (is_observed && declares!("begin")).then_some(begin::<T>),
        end: (is_observed && declares!("end")).then_some(end::<T>),
    }
}

unsafe extern "C" fn begin<T: Observer>(frame: *mut zend_execute_data) {
    // SAFETY: the engine calls this.
    unsafe { frame::enter(frame, T::begin) }
}

unsafe extern "C" fn end<T: Observer>(raw: *mut zend_execute_data, result: *mut zval) {
    // SAFETY: the engine calls this. A generator's frame keeps the generator in place of a result.
    unsafe {
        frame::enter(raw, |frame| {
            let exception = (*eg()).exception;
            if exception.is_null() && !result.is_null() {
                let generator = (*raw).return_value.cast::<sys::zend_generator>();
                let is_generator = (*raw).This.u1.type_info & sys::ZEND_CALL_GENERATOR != 0;
                let has_yielded = is_generator && result == &raw mut (*generator).value;
                return T::end(
                    frame.ending(result, false),
                    if has_yielded { CallEnd::Yielded } else { CallEnd::Returned },
                );
            }
            // After a bailout the engine ends each open call, with no handler in place for another.
            let is_abandoned = exception.is_null() && (*cg()).unclean_shutdown;
            let has_thrown = !exception.is_null()
                && sys::instanceof_function_slow((*exception).ce, sys::zend_ce_throwable);
            T::end(
                frame.ending(std::ptr::null_mut(), is_abandoned),
                if has_thrown { CallEnd::Threw } else { CallEnd::Stopped },
            );
        });
    }
}

unsafe extern "C" fn error<T: Observer>(
    level: c_int,
    file: *mut zend_string,
    line: u32,
    message: *mut zend_string,
) {
    // SAFETY: the engine calls this, with strings that it keeps meanwhile.
    unsafe {
        if (*eg()).active || request::is_running() {
            let [file, message] = [file, message].map(|text| table::bytes(text).unwrap_or_default());
            enter_sealed(|| T::error(Request::assume(), Diagnostic { level, message, file, line }));
        }
    }
}

unsafe extern "C" fn fiber_init<T: Observer>(fiber: *mut zend_fiber_context) {
    // SAFETY: the engine calls this during a request.
    unsafe { enter_sealed(|| T::fiber_init(Request::assume(), FiberId::of(fiber))) };
}

unsafe extern "C" fn fiber_switch<T: Observer>(from: *mut zend_fiber_context, to: *mut zend_fiber_context) {
    // SAFETY: the engine calls this during a request.
    unsafe { enter_sealed(|| T::fiber_switch(Request::assume(), FiberId::of(from), FiberId::of(to))) };
}

unsafe extern "C" fn fiber_destroy<T: Observer>(fiber: *mut zend_fiber_context) {
    // SAFETY: the engine calls this during a request.
    unsafe { enter_sealed(|| T::fiber_destroy(Request::assume(), FiberId::of(fiber))) };
}
