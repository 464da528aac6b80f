//! A running function, as the executor's hooks see it.

use std::marker::PhantomData;
use std::{fmt, iter};

use super::op::FRAME_SLOTS;
use super::script::is_user_code;
use super::{Op, OpArray, table};
use crate::engine::globals::{eg, map_ptr_get};
use crate::engine::{Php, Request, bailout, seal};
use crate::error::{Error, Result};
use crate::sys::{self, zend_execute_data, zend_function, zval};
use crate::value::{Object, Value};

/// A function, a method or a file's top-level code.
#[derive(Clone, Copy)]
pub struct Function<'a>(*const zend_function, PhantomData<&'a ()>);

/// Tells a function from the others in this request.
///
/// Top-level code and closures are freed early, and a later function may get their id.
/// [`Observer::observes`](super::Observer::observes) is then asked about that one before it is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(usize);

impl<'a> Function<'a> {
    /// A key for what is known about the function, cheaper than its name.
    #[inline]
    pub fn id(self) -> FunctionId {
        // SAFETY: a running function has its cache, where the engine also keeps the observers' answers.
        unsafe {
            #[cfg(php82)]
            let cache = (*self.0).common.run_time_cache__ptr;
            #[cfg(not(php82))]
            let cache = (*self.0).op_array.run_time_cache__ptr;
            FunctionId(map_ptr_get::<()>(cache.cast()).addr())
        }
    }

    /// The name, with its namespace. Top-level code has none.
    pub fn name(self) -> Option<&'a [u8]> {
        // SAFETY: a function lives while it runs.
        unsafe { table::bytes((*self.0).common.function_name) }
    }

    /// The name of the class that declares it.
    #[inline]
    pub fn class_name(self) -> Option<&'a [u8]> {
        // SAFETY: a class lives for the request. Included code borrows the scope of its includer.
        self.name().and_then(|_| unsafe { table::class_name((*self.0).common.scope) })
    }

    /// Its code, unless it is built in.
    #[inline]
    pub fn op_array(self) -> Option<OpArray<'a>> {
        // SAFETY: a function lives while it runs.
        unsafe { is_user_code(self.0).then(|| OpArray::from_raw(self.0.cast())) }
    }
}

/// `function`, `Class::method`, or the file of top-level code.
impl fmt::Display for Function<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.class_name().map_or(Ok(()), |class| write!(f, "{}::", String::from_utf8_lossy(class)))?;
        let name = self.name().or_else(|| Some(self.op_array()?.filename()));
        f.write_str(&String::from_utf8_lossy(name.unwrap_or_default()))
    }
}

impl fmt::Debug for Function<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A call in progress. It converts to a [`Request`], for settings and state.
///
/// PHP code cannot run in a hook, which keeps hooks cheap, except inside [`with_php`](Self::with_php).
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    raw: *mut zend_execute_data,
    /// What the call gave, or null.
    result: *mut zval,
    is_abandoned: bool,
    request: Request<'a>,
}

impl<'a> Frame<'a> {
    /// # Safety
    /// The engine gave the frame to a hook that lasts for `'a`, and the thread is sealed.
    #[inline(always)]
    pub(super) unsafe fn new(raw: *mut zend_execute_data) -> Self {
        // SAFETY: the caller's contract.
        Self { raw, result: std::ptr::null_mut(), is_abandoned: false, request: unsafe { Request::assume() } }
    }

    /// The frame at its end. `result` must be live, or null.
    #[inline(always)]
    pub(super) fn ending(self, result: *mut zval, is_abandoned: bool) -> Self {
        Self { result, is_abandoned, ..self }
    }

    /// The request, for settings and state.
    #[inline]
    pub fn request(self) -> Request<'a> {
        self.request
    }

    /// What is running.
    #[inline]
    pub fn function(self) -> Function<'a> {
        // SAFETY: the frame is live.
        Function(unsafe { (*self.raw).func }, PhantomData)
    }

    /// The generators that wait in `yield from` for this one, the outermost first. The engine resumes only the
    /// innermost, so an observer sees no call of these.
    #[inline]
    pub fn delegators(self) -> impl Iterator<Item = Function<'a>> {
        // SAFETY: the frame is live, and so is its caller unless a bailout has left it. Under `yield from` that
        // is a placeholder with the outermost generator. Each holds the next, and none can move on while this runs.
        unsafe {
            let is_generator = (*self.raw).This.u1.type_info & sys::ZEND_CALL_GENERATOR != 0;
            let caller = if is_generator && !self.is_abandoned {
                (*self.raw).prev_execute_data.as_ref()
            } else {
                None
            };
            let placeholder = caller
                .filter(|caller| caller.func.is_null() && Value::tag_of(&caller.This) == sys::IS_OBJECT);
            let outermost = placeholder
                .map(|caller| caller.This.value.obj)
                .filter(|object| (**object).ce == sys::zend_ce_generator);
            let inner = |generator: &*mut sys::zend_generator| {
                Some((**generator).node.parent).filter(|inner| !inner.is_null())
            };
            iter::successors(outermost.map(<*mut _>::cast), inner)
                .map(|generator| (*generator).execute_data)
                .take_while(move |frame| !frame.is_null() && *frame != self.raw)
                .map(|frame| Function((*frame).func, PhantomData))
        }
    }

    /// The line that is running, unless the function is built in.
    #[inline]
    pub fn line(self) -> Option<u32> {
        let start = *self.function().op_array()?.lines().start();
        // SAFETY: the engine saves the position before it calls a hook. An exception moves it aside.
        unsafe {
            let op = (*self.raw).opline;
            let is_throwing = u32::from((*op).opcode) == sys::ZEND_HANDLE_EXCEPTION;
            let op = if is_throwing { (*eg()).opline_before_exception } else { op };
            Some(if op.is_null() || self.is_abandoned { start } else { (*op).lineno })
        }
    }

    /// The op that is running, unless the function is built in or is being left by an exception or a fatal error.
    #[inline]
    pub fn op(self) -> Option<Op<'a>> {
        let code = self.function().op_array().filter(|_| !self.is_abandoned)?;
        // SAFETY: the frame and its code are live. A position outside the code gives no index within it.
        let offset = unsafe { (*self.raw).opline.addr().checked_sub((*code.as_ptr()).opcodes.addr())? };
        code.op((offset / size_of::<sys::zend_op>()).try_into().ok()?)
    }

    /// How many arguments were passed, without named ones that a variadic parameter collects.
    pub fn argument_count(self) -> u32 {
        // SAFETY: the frame is live.
        unsafe { (*self.raw).This.u2.num_args }
    }

    /// The argument at `index` as it is now: the function may have changed it.
    #[inline]
    pub fn argument<'r>(self, _: Php<'r>, index: u32) -> Option<Value<'r>> {
        // SAFETY: PHP functions keep the arguments that they do not declare after their temporaries.
        (index < self.argument_count()).then(|| unsafe {
            let slot = match self.function().op_array().map(OpArray::as_ptr) {
                Some(code) if index >= (*code).num_args => {
                    (*code).last_var as u32 + (*code).T + index - (*code).num_args
                }
                _ => index,
            };
            Value::read(self.raw.cast::<zval>().add(FRAME_SLOTS + slot as usize)).into_owned()
        })
    }

    /// `$this`.
    pub fn this<'r>(self, _: Php<'r>) -> Option<Object<'r>> {
        // SAFETY: the frame is live, and its object with it.
        unsafe {
            let this = &raw const (*self.raw).This;
            (Value::tag_of(this) == sys::IS_OBJECT).then(|| Object::borrow_raw(&(*this).value.obj).clone())
        }
    }

    /// In [`Observer::end`](super::Observer::end), the value that was returned or yielded.
    pub fn result<'r>(self, _: Php<'r>) -> Option<Value<'r>> {
        // SAFETY: the contract of `ending`.
        unsafe { self.result.as_ref().map(|result| Value::read(result).into_owned()) }
    }

    /// Runs `body` with a token, and with the exception that is in flight, if any, set aside and passed to it.
    ///
    /// Nothing that `body` calls is observed, and it cannot switch fibers. An error is returned as its message, and never
    /// reaches the script. If it calls `exit` or hits a fatal error, the script ends when the hook returns.
    /// While the script is ending already, `body` is not run and the result is an error.
    pub fn with_php<R>(
        self,
        body: impl for<'r> FnOnce(Php<'r>, Option<Object<'r>>) -> Result<R>,
    ) -> Result<R> {
        let _unsealed = seal::Switch::to(seal::UNSEALED);
        let outcome = Php::with(|php| {
            if self.is_abandoned || php.is_halting() {
                return None;
            }
            let _no_fibers = NoFibers::new(php);
            let pause = Pause::new(php);
            // SAFETY: the pause owns a reference to the exception.
            let exception =
                (!pause.exception.is_null()).then(|| unsafe { Object::borrow_raw(&pause.exception).clone() });
            let outcome = body(php, exception).and_then(|result| php.check().map(|()| result));
            // Once the thread is sealed, an exception can be neither read nor released.
            Some(outcome.map_err(|error| if error.is_halt() { error } else { Error::msg(error.to_string()) }))
        });
        outcome.flatten().unwrap_or_else(|| Err(Error::halt()))
    }
}

impl<'a> From<Frame<'a>> for Request<'a> {
    #[inline]
    fn from(frame: Frame<'a>) -> Self {
        frame.request
    }
}

impl fmt::Debug for Frame<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("function", &self.function()).field("line", &self.line()).finish()
    }
}

/// Keeps the script's exception and position, which the engine does not expect a hook to change.
struct Pause<'r> {
    php: Php<'r>,
    exception: *mut sys::zend_object,
    thrown_at: *const sys::zend_op,
    position: Option<(*mut zend_execute_data, *const sys::zend_op)>,
}

impl<'r> Pause<'r> {
    fn new(php: Php<'r>) -> Self {
        // SAFETY: the token proves that the globals exist, and the current frame outlives the hook.
        unsafe {
            let position = php.user_frame().map(|frame| (frame, (*frame).opline));
            Self {
                php,
                exception: std::mem::take(&mut (*eg()).exception),
                thrown_at: (*eg()).opline_before_exception,
                position,
            }
        }
    }
}

impl Drop for Pause<'_> {
    #[inline]
    fn drop(&mut self) {
        // Dropping an exception can run a destructor that throws the next.
        while self.php.check().is_err_and(|error| !error.is_halt()) {}
        let Self { exception, thrown_at, position, .. } = *self;
        // SAFETY: this undoes `new`. The VM cannot unwind from every hook, so `exit` becomes a bailout.
        let _ = unsafe {
            bailout::guard(move || {
                if !std::mem::replace(&mut (*eg()).exception, std::ptr::null_mut()).is_null() {
                    sys::_zend_bailout(c"howdah".as_ptr(), 0);
                }
                position.inspect(|&(frame, op)| (*frame).opline = op);
                ((*eg()).exception, (*eg()).opline_before_exception) = (exception, thrown_at);
            })
        };
    }
}

/// Makes a switch of fibers throw, until it is dropped.
pub(super) struct NoFibers<'r>(PhantomData<Php<'r>>);

impl<'r> NoFibers<'r> {
    pub(super) fn new(_: Php<'r>) -> Self {
        // SAFETY: this adds to a counter of the thread's.
        unsafe { sys::zend_fiber_switch_block() };
        Self(PhantomData)
    }
}

impl Drop for NoFibers<'_> {
    fn drop(&mut self) {
        // SAFETY: this undoes `new`.
        unsafe { sys::zend_fiber_switch_unblock() };
    }
}

/// Runs a hook of the executor's, unless the code that it is about was started by another.
///
/// # Safety
/// The engine is calling a hook with this frame.
#[inline(always)]
pub(super) unsafe fn enter(frame: *mut zend_execute_data, hook: impl for<'a> FnOnce(Frame<'a>)) {
    if seal::state() == seal::OPEN {
        // SAFETY: the caller's contract.
        unsafe { crate::module::shield::enter_sealed(move || hook(Frame::new(frame))) };
    }
}
