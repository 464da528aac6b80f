//! Comparing dates that have Rust state: by their time, and at equal times by that state.
//!
//! The engine orders two dates only if they have the same `compare` handler, and `$ours > $plain` asks the plain
//! one. So the first object of a Rust date class puts one handler in the table that all dates use. It serves the classes
//! of every extension, since each object's block says how its state is compared.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::{mem, ptr};

use super::pin::Receiver;
use super::{any_layer, compare};
use crate::class::PhpClass;
use crate::class::attached::{blocks, seal_of};
use crate::error::boundary;
use crate::sys::{self, zend_object, zend_object_handlers, zval};
use crate::value::{Class, Value};

/// Compares the state of an object, on the left, with that of another.
pub(in crate::class) type TieBreak = unsafe extern "C" fn(*mut zend_object, *mut zend_object) -> c_int;

type Handler = unsafe extern "C" fn(*mut zval, *mut zval) -> c_int;

/// The handler that the dates' table had.
static BY_TIME: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

/// What stands in place of a seal in the dates' table, once any extension has changed it.
const SHARED: u32 = 0x686f_7702;

/// How the state of `T` is compared, if there is anything to compare.
pub(in crate::class) fn tie_break<T: PhpClass>() -> Option<TieBreak> {
    unsafe extern "C" fn states<T: PhpClass>(left: *mut zend_object, right: *mut zend_object) -> c_int {
        // SAFETY: both are live, and the left one is an instance of `T`.
        let order = unsafe {
            boundary::enter(|php| compare::states::<T>(&Receiver::new(php, left), &Receiver::new(php, right)))
        };
        order.flatten().map_or(sys::ZEND_UNCOMPARABLE as c_int, |order| order as c_int)
    }
    any_layer!(T, |layer| layer.has_state || layer.own.compare.is_some()).then_some(states::<T>)
}

/// If `T` is a date, gives `handlers` the shared handler. `inherited` is the table of an object from its parent.
pub(in crate::class) unsafe fn apply<T: PhpClass>(
    inherited: *const zend_object_handlers,
    handlers: &mut zend_object_handlers,
) {
    // SAFETY: the class is linked. The dates' table is a plain variable, which is filled again at each startup.
    unsafe {
        let class = T::cell().entry();
        let is_date = (0..(*class).num_interfaces as usize).any(|index| {
            Class::from_raw(*(*class).__bindgen_anon_3.interfaces.add(index)).name() == "DateTimeInterface"
        });
        // A class with no state needs it too: its objects keep their copy of the handler.
        if !is_date || any_layer!(T, |layer| !layer.own.comparisons.is_empty()) {
            return;
        }
        let table = blocks(inherited).last().map_or(inherited, |block| (*block).previous).cast_mut();
        let mark = AtomicU32::from_ptr(seal_of(table).0);
        let handler = AtomicPtr::<()>::from_ptr((&raw mut (*table).compare).cast());
        if mark.load(Acquire) != SHARED {
            // A library that `dl()` loads is gone before the table is.
            if u32::from((*(*class).info.internal.module).type_) != sys::MODULE_PERSISTENT {
                return;
            }
            BY_TIME.store(handler.load(Acquire), Release);
            handler.store(compare_dates as Handler as *mut (), Release);
            mark.store(SHARED, Release);
        }
        handlers.compare = (*table).compare;
    }
}

#[inline]
unsafe extern "C" fn compare_dates(left: *mut zval, right: *mut zval) -> c_int {
    // SAFETY: both are live, and the old handler was saved before this one was put in. The objects stay alive:
    // only a tie-break runs PHP code, and the operands are then held.
    unsafe {
        let order = mem::transmute::<*mut (), Handler>(BY_TIME.load(Acquire))(left, right);
        if order != 0 || Value::tag_of(left) != sys::IS_OBJECT || Value::tag_of(right) != sys::IS_OBJECT {
            return order;
        }
        let (left, right) = ((*left).value.obj, (*right).value.obj);
        let tie_breaks =
            |object: *mut zend_object| blocks((*object).handlers).filter_map(|block| (*block).tie_break);
        if left == right || tie_breaks(left).next().is_none() || tie_breaks(right).next().is_none() {
            return 0;
        }
        let order = boundary::enter(|php| {
            let _held = (Receiver::new(php, left), Receiver::new(php, right));
            php.attempt(|| tie_breaks(left).map(|compare| compare(left, right)).find(|&order| order != 0))
        });
        order.map_or(sys::ZEND_UNCOMPARABLE as c_int, |order| order.unwrap_or(0))
    }
}
