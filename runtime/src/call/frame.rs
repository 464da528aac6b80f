//! Calls a function by pushing its frame on the VM's stack, which is most of what `zend_call_function` does.
//!
//! [`reserve`] refuses every call for which that function would do more: deprecated and by-reference callees,
//! trampolines, observers, a fake scope, a queued out-of-memory error, a full stack page, a first call.
//! The depth of the native stack is checked by the VM as it starts.

use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::target::{Target, flags_of};
use crate::engine::globals::{eg_in_register, map_ptr_get};
use crate::engine::{Php, bailout};
use crate::error::{Error, Result};
use crate::sys::{self, zend_execute_data, zend_executor_globals, zend_object, zval};
use crate::value::{Value, counted};

/// The arguments and then the variables follow a frame, which takes this many zvals.
const HEADER_SLOTS: usize = size_of::<zend_execute_data>().div_ceil(size_of::<zval>());

/// The first four bytes of a function are its type, then how its first twelve arguments are passed.
const USER_BY_VALUE: u32 = u32::from_ne_bytes([sys::ZEND_USER_FUNCTION as u8, 0, 0, 0]);
const INTERNAL_BY_VALUE: u32 = u32::from_ne_bytes([sys::ZEND_INTERNAL_FUNCTION as u8, 0, 0, 0]);
const MOST_ARGUMENTS: usize = sys::MAX_ARG_FLAG_NUM as usize;

/// Room for a frame at the top of the stack. Nothing may run between [`reserve`] and [`run`](Self::run).
pub(super) struct Frame<'r> {
    php: Php<'r>,
    executor: *mut zend_executor_globals,
    target: Target,
    slots: usize,
    /// Null for a built-in.
    run_time_cache: *mut *mut std::ffi::c_void,
}

/// Finds room for a call of `target` with `count` arguments, unless the engine has to make that call.
///
/// # Safety
/// The function is live.
#[inline(always)]
pub(super) unsafe fn reserve(php: Php<'_>, target: Target, count: usize) -> Option<Frame<'_>> {
    let (executor, function) = (eg_in_register(), target.function);
    // SAFETY: the caller's contract, and the token's. The function's type says which fields it has.
    unsafe {
        if count > MOST_ARGUMENTS
            || flags_of(function) & (sys::ZEND_ACC_DEPRECATED | sys::ZEND_ACC_CALL_VIA_TRAMPOLINE) != 0
            || !is_quiet(executor)
        {
            return None;
        }
        let (slots, run_time_cache) = match (*function).quick_arg_flags {
            USER_BY_VALUE => {
                let code = &raw const (*function).op_array;
                let cache = ptr::NonNull::new(map_ptr_get((*code).run_time_cache__ptr.cast()))?;
                let extra = count.saturating_sub((*code).num_args as usize);
                ((*code).last_var as usize + (*code).T as usize + extra, cache.as_ptr())
            }
            INTERNAL_BY_VALUE if { sys::zend_execute_internal }.is_none() => {
                #[cfg(php82)]
                let count = count + (*function).common.T as usize;
                (count, ptr::null_mut())
            }
            _ => return None,
        };
        let slots = HEADER_SLOTS + slots;
        let has_room = (*executor).vm_stack_top.wrapping_add(slots) <= (*executor).vm_stack_end;
        has_room.then_some(Frame { php, executor, target, slots, run_time_cache })
    }
}

/// Whether the engine is in the middle of an ordinary request, with nothing pending and no one watching.
#[inline(always)]
unsafe fn is_quiet(executor: *mut zend_executor_globals) -> bool {
    // SAFETY: these are the running thread's globals. The offset is zero where the field does not exist.
    unsafe {
        let offset = sys::HOWDAH_QUEUED_OOM_OFFSET;
        let has_queued_error = offset != 0 && *executor.byte_add(offset).cast::<u32>() != 0;
        ((*executor).exception.addr() | (*executor).fake_scope.addr()) == 0
            && !(*executor).current_execute_data.is_null()
            && (*executor).active
            && !has_queued_error
            && sys::zend_observer_fcall_op_array_extension == -1
            && !bailout::is_pending()
    }
}

impl<'r> Frame<'r> {
    /// Makes the call. The arguments move into the frame.
    ///
    /// # Safety
    /// As for [`Target::call`]. `arguments` is an array of as many as were reserved, none a reference.
    #[inline(always)]
    pub(super) unsafe fn run(self, arguments: impl AsRef<[Value<'r>]>) -> Result<Value<'r>> {
        let Self { php, executor, .. } = self;
        let arguments = ManuallyDrop::new(arguments);
        let arguments = arguments.as_ref();
        let mut result = MaybeUninit::<zval>::zeroed();
        let result = result.as_mut_ptr();
        // SAFETY: the caller's contract. The callee releases its arguments, and leaves the frame to be popped.
        unsafe {
            let frame = self.push(arguments.len());
            for (index, argument) in arguments.iter().enumerate() {
                ptr::read(argument).write_to(slot(frame, index));
            }
            if self.run_time_cache.is_null() {
                run_built_in(frame, result, executor)?;
            } else {
                self.enter(frame, arguments.len(), result);
                let trace = (*executor).jit_trace_num;
                if !sys::howdah_execute(frame, executor) {
                    return Err(bailed_out());
                }
                (*executor).jit_trace_num = trace;
            }
            (*executor).vm_stack_top = frame.cast();

            let is_interrupted =
                AtomicBool::from_ptr((&raw mut (*executor).vm_interrupt).cast()).load(Relaxed);
            if is_interrupted || !(*executor).exception.is_null() {
                return finish_eventful(php, result);
            }
            Ok(Value::take(result))
        }
    }

    #[inline(always)]
    unsafe fn push(&self, count: usize) -> *mut zend_execute_data {
        let Target { function, object, class } = self.target;
        // SAFETY: `reserve` found the room. A closure's function follows its object, which the callee releases.
        unsafe {
            let frame = (*self.executor).vm_stack_top.cast::<zend_execute_data>();
            (*self.executor).vm_stack_top = frame.cast::<zval>().add(self.slots);
            let flags = flags_of(function);
            let mut info = sys::ZEND_CALL_TOP_FUNCTION | sys::ZEND_CALL_DYNAMIC;
            if object.is_null() || flags & sys::ZEND_ACC_STATIC != 0 {
                (*frame).This.value.ce = class;
            } else {
                (*frame).This.value.obj = object;
                info |= sys::ZEND_CALL_HAS_THIS;
            }
            if flags & sys::ZEND_ACC_CLOSURE != 0 {
                counted::retain(function.cast::<zend_object>().sub(1));
                info |= sys::ZEND_CALL_CLOSURE;
                if flags & sys::ZEND_ACC_FAKE_CLOSURE != 0 {
                    info |= sys::ZEND_CALL_FAKE_CLOSURE;
                }
            }
            (*frame).func = function;
            (*frame).This.u1.type_info = info;
            (*frame).This.u2.num_args = count as u32;
            frame
        }
    }

    /// Readies the frame of a function written in PHP, and makes it the current one.
    #[inline(always)]
    unsafe fn enter(&self, frame: *mut zend_execute_data, count: usize, result: *mut zval) {
        // SAFETY: the frame has room for the variables. With its cache in place the engine allocates nothing.
        unsafe {
            let code = &raw mut (*self.target.function).op_array;
            if count > (*code).num_args as usize {
                return sys::zend_init_func_execute_data(frame, code, result);
            }
            // Each parameter starts with an opcode, which has nothing to do for an argument that needs no check.
            let skipped = if (*code).fn_flags & sys::ZEND_ACC_HAS_TYPE_HINTS == 0 { count } else { 0 };
            (*frame).opline = (*code).opcodes.add(skipped);
            (*frame).call = ptr::null_mut();
            (*frame).return_value = result;
            (*frame).run_time_cache = self.run_time_cache;
            (*frame).prev_execute_data = (*self.executor).current_execute_data;
            (*self.executor).current_execute_data = frame;
            if count < (*code).last_var as usize {
                clear_variables(slot(frame, count), slot(frame, (*code).last_var as usize));
            }
        }
    }
}

#[inline(always)]
fn slot(frame: *mut zend_execute_data, index: usize) -> *mut zval {
    frame.cast::<zval>().wrapping_add(HEADER_SLOTS + index)
}

/// Marks the slots from `first` up to `end` as UNDEF. Inline, it would be unrolled at each call site.
#[inline(never)]
unsafe extern "C" fn clear_variables(mut first: *mut zval, end: *mut zval) {
    while first < end {
        // SAFETY: the slots are in a frame that was just pushed.
        unsafe { (*first).u1.type_info = sys::IS_UNDEF };
        first = first.wrapping_add(1);
    }
}

/// Runs the built-in whose frame is pushed, and releases what that frame owns.
#[inline(always)]
unsafe fn run_built_in(
    frame: *mut zend_execute_data,
    result: *mut zval,
    executor: *mut zend_executor_globals,
) -> Result<()> {
    // SAFETY: the frame is complete, and `reserve` saw no pending bailout.
    if unsafe { sys::howdah_execute_built_in(frame, result, executor) } { Ok(()) } else { Err(bailed_out()) }
}

#[cold]
fn bailed_out() -> Error {
    bailout::caught();
    Error::halt()
}

/// Ends a call after which an interrupt or an exception is pending.
#[cold]
#[inline]
unsafe fn finish_eventful(php: Php<'_>, result: *mut zval) -> Result<Value<'_>> {
    // SAFETY: the callee has returned, and the slot owns its result or is UNDEF.
    unsafe {
        bailout::guard(|| sys::howdah_finish_call()).map_err(|_| Error::halt())?;
        let result = Value::take(result);
        php.check().map(|()| result)
    }
}
