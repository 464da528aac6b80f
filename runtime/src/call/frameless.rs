//! Frameless handlers, which PHP 8.4 and later call straight from the VM, with up to three arguments.
//!
//! Ours still make a frame, on the native stack, so that errors, traces, `strict_types` and callbacks all see an
//! ordinary call. For a function that calls nothing, the optimiser finds that frame unused and removes it.

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::{hint, ptr};

use super::incoming::{self, Call};
use super::signature::{Arity, Handler, ParamDef, Shape};
use crate::engine::alloc;
use crate::engine::globals::eg;
use crate::error::Result;
use crate::sys::{self, zend_execute_data, zend_frameless_function_info, zval};
use crate::value::{Value, counted};

const MOST_ARGUMENTS: usize = 3;

/// An exported function with `N` Rust parameters.
///
/// # Safety
/// The constants describe `body`.
pub unsafe trait Exported<const N: usize> {
    /// Its name.
    const NAME: &'static CStr;
    /// Its parameters.
    const PARAMS: &'static [ParamDef];
    /// Its ordinary handler.
    const HANDLER: Handler;

    /// What that handler runs.
    fn body<'r>(call: Call<'_, 'r>) -> Result<Value<'r>>;
}

/// A handler for each number of arguments, and then an empty entry.
pub struct Table([zend_frameless_function_info; MOST_ARGUMENTS + 2]);

// SAFETY: it holds only pointers to functions.
unsafe impl Sync for Table {}

impl Table {
    /// The handlers of `F`. There are none if it takes a reference, a variadic or a secret.
    pub const fn of<const N: usize, F: Exported<N>>() -> Self {
        let handlers = [
            with_none::<N, F> as *mut c_void,
            with_one::<N, F> as *mut c_void,
            with_two::<N, F> as *mut c_void,
            with_three::<N, F> as *mut c_void,
        ];
        let mut table =
            [zend_frameless_function_info { handler: ptr::null_mut(), num_args: 0 }; MOST_ARGUMENTS + 2];
        let Arity { min, max } = Arity::of(F::PARAMS);
        let mut count = min;
        while are_plain(F::PARAMS) && count <= max && count as usize <= MOST_ARGUMENTS {
            table[(count - min) as usize] =
                zend_frameless_function_info { handler: handlers[count as usize], num_args: count };
            count += 1;
        }
        Self(table)
    }

    /// For a function entry. A library that `dl()` loads must have none: the engine would keep them after unloading it.
    pub(crate) fn entries(&self) -> *const zend_frameless_function_info {
        // SAFETY: this reads a flag, and has the same signature in every build of PHP.
        if unsafe { sys::php_get_module_initialized() } { ptr::null() } else { self.0.as_ptr() }
    }
}

const fn are_plain(params: &[ParamDef]) -> bool {
    match params {
        [] => true,
        [param, rest @ ..] => {
            !param.is_reference
                && !param.is_variadic
                && !param.is_sensitive
                && param.attributes.is_empty()
                && are_plain(rest)
        }
    }
}

macro_rules! handlers {
    ($($name:ident($($argument:ident),*);)*) => {$(
        unsafe extern "C" fn $name<const N: usize, F: Exported<N>>(result: *mut zval, $($argument: *mut zval),*) {
            // SAFETY: the engine calls this with as many arguments as the table says.
            unsafe { answer::<N, F, _>(result, [$($argument),*]) }
        }
    )*};
}

handlers! {
    with_none();
    with_one(first);
    with_two(first, second);
    with_three(first, second, third);
}

/// The engine's layout of a call.
#[repr(C)]
struct Frame {
    header: zend_execute_data,
    arguments: [zval; MOST_ARGUMENTS],
}

const _: () = assert!(size_of::<zend_execute_data>().is_multiple_of(size_of::<zval>()));

#[inline(always)]
unsafe fn answer<const N: usize, F: Exported<N>, const K: usize>(
    result: *mut zval,
    arguments: [*mut zval; K],
) {
    let shape = &const { Shape::<N>::of(F::PARAMS) };
    // SAFETY: the arguments are live values, and their number is within the function's arity.
    unsafe {
        if is_observed() || !shape.is_ready(K, |index| arguments[index]) {
            // The engine tells functions apart by their handlers, so two with one body must not be merged.
            hint::black_box(F::NAME.as_ptr());
            return answer_ordinarily(result, arguments, F::HANDLER);
        }
        let mut frame = MaybeUninit::<Frame>::uninit();
        let mut value =
            zval { u1: sys::_zval_struct__bindgen_ty_1 { type_info: sys::IS_NULL }, ..std::mem::zeroed() };
        within(
            frame.as_mut_ptr(),
            arguments,
            &shape.tags,
            #[inline(always)]
            |frame| {
                incoming::run::<N, K>(
                    frame,
                    &raw mut value,
                    &shape.tags,
                    &[],
                    #[inline(always)]
                    |call| F::body(call),
                );
            },
        );
        // Written last, since as far as the optimiser knows it could be one of the engine's globals.
        (*result).value = value.value;
        (*result).u1 = value.u1;
    }
}

/// After a bailout an observer may still walk the frames, and so must not find one on the native stack.
#[inline(always)]
fn is_observed() -> bool {
    // SAFETY: this is set once, at startup.
    unsafe { sys::zend_observer_fcall_op_array_extension != -1 }
}

#[inline(never)]
unsafe fn answer_ordinarily<const K: usize>(result: *mut zval, arguments: [*mut zval; K], handler: Handler) {
    let mut local = MaybeUninit::<Frame>::uninit();
    // SAFETY: the contract of `answer`. Nothing here has a destructor for a bailout to skip.
    unsafe {
        let frame =
            if is_observed() { alloc::emalloc(size_of::<Frame>()).cast() } else { local.as_mut_ptr() };
        within(frame, arguments, &[], |frame| handler(frame, result));
        if is_observed() {
            alloc::free(frame.cast());
        }
    }
}

/// Makes `frame` the current one for `call`, and then does what the VM does after a call. `tags` has those that
/// each argument is known to have one of, or is empty.
///
/// Between the two writes of the current frame, each step undoes an earlier one if `call` calls nothing.
#[inline(always)]
unsafe fn within<const K: usize>(
    frame: *mut Frame,
    arguments: [*mut zval; K],
    tags: &[u32],
    call: impl FnOnce(*mut zend_execute_data),
) {
    const UNCOUNTED: u32 = sys::MAY_BE_NULL | sys::MAY_BE_BOOL | sys::MAY_BE_LONG | sys::MAY_BE_DOUBLE;
    // SAFETY: the caller is PHP code, at an op that holds this function's number. Its variables can change
    // under a callback, so the frame has copies.
    unsafe {
        let (executor, header) = (eg(), &raw mut (*frame).header);
        let (caller, slots) =
            ((*executor).current_execute_data, (&raw mut (*frame).arguments).cast::<zval>());
        let count_of = |index: usize| {
            let argument = &*slots.add(index).cast::<Value<'_>>();
            let is_uncounted = tags.get(index).is_some_and(|&tags| tags != 0 && tags & !UNCOUNTED == 0);
            (!is_uncounted && argument.is_counted()).then(|| argument.pointer::<sys::zend_refcounted_h>())
        };
        for (index, argument) in arguments.into_iter().enumerate() {
            argument.cast::<Value<'_>>().read().write_to(slots.add(index));
        }
        (*header).func = *sys::zend_flf_functions.add((*(*caller).opline).extended_value as usize);
        (*header).This.value.ptr = ptr::null_mut();
        (*header).This.u1.type_info = sys::ZEND_CALL_NESTED_FUNCTION;
        (*header).This.u2.num_args = K as u32;
        (*header).prev_execute_data = caller;

        (*executor).current_execute_data = header;
        for index in 0..K {
            if let Some(count) = count_of(index) {
                counted::pin(count);
            }
        }
        let exception = (*executor).exception;
        call(header);
        let has_thrown = (*executor).exception != exception;
        let mut last_references = [None; K];
        for index in (0..K).rev() {
            last_references[index] = count_of(index).filter(|&count| !counted::unpin_shared(count));
        }
        (*executor).current_execute_data = caller;

        if has_thrown {
            (*executor).opline_before_exception = (*caller).opline;
            (*caller).opline = (&raw const (*executor).exception_op).cast();
        }
        for count in last_references {
            if let Some(count) = count {
                counted::release_argument(count);
            }
        }
    }
}
