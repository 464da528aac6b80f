//! Drops Rust state while the cycle collector frees its owner.
//!
//! The other members of the cycle may be half freed by then, and weak references still lead to some. So no PHP
//! code may run, not even the destructor of a value that the collector was never shown.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::mem::{self, ManuallyDrop};

use super::array::ListBuilder;
use super::registry::Ticket;
use super::{Value, cascade, counted};
use crate::engine::globals::eg;
use crate::engine::{Php, request};
use crate::sys;

thread_local! {
    static IS_DROPPING: Cell<bool> = const { Cell::new(false) };
    /// The values that [`drop_untraced`] has let go of. They wait here until the collection is over, since an
    /// allocation in the middle of it could bail out.
    static STRANDED: ManuallyDrop<RefCell<Vec<Ticket>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// The top of the VM's stack, and the current frame. Any PHP code that runs changes one of them.
type Position = [usize; 2];

const NOWHERE: Position = [0; 2];

// Where the running collection began.
crate::__php_local!(static COLLECTION: Cell<Position> = Cell::new(NOWHERE));

/// This is one of PHP's threads.
#[inline(always)]
unsafe fn position() -> Position {
    // SAFETY: the caller's contract.
    unsafe { [(*eg()).vm_stack_top.addr(), (*eg()).current_execute_data.addr()] }
}

/// Runs the collector. A bailout from it leaves the position to [`reset`].
///
/// # Safety
/// The engine is asking for a collection.
pub(crate) unsafe fn during_collection(collect: unsafe extern "C" fn() -> c_int) -> c_int {
    // SAFETY: the caller's contract. The engine never suspends the fiber that collects, so these calls nest.
    unsafe {
        let outer = COLLECTION.get().replace(position());
        let count = collect();
        COLLECTION.get().set(outer);
        count
    }
}

/// Gives what garbage has stranded to the next collection, unless one is still running. This allocates.
pub(crate) fn hand_over_stranded(php: Php<'_>) {
    // SAFETY: the token proves that this is one of PHP's threads.
    if unsafe { COLLECTION.get() }.get() == NOWHERE {
        leave_in_cycle(php, STRANDED.with(|stranded| stranded.take()));
    }
}

/// Whether there is anything for [`hand_over_stranded`].
pub(crate) fn has_stranded() -> bool {
    STRANDED.with(|stranded| !stranded.borrow().is_empty())
}

/// Forgets a collection that the request has abandoned.
pub(super) fn reset() {
    // SAFETY: a request ends on its own thread.
    unsafe { COLLECTION.get() }.set(NOWHERE);
    STRANDED.with(|stranded| stranded.take());
}

/// Whether it is the collector that is freeing `object`, rather than a destructor that the collector has called.
///
/// Its flags do not always tell: what an object with a destructor holds is taken off the list of garbage, and
/// is then freed along with that list.
///
/// # Safety
/// The engine is freeing `object`.
#[inline(always)]
pub(crate) unsafe fn is_being_collected<T>(object: *mut T) -> bool {
    // SAFETY: the caller's contract.
    unsafe {
        let start = COLLECTION.get().get();
        start[0] != 0 && start == position() || counted::is_garbage(object)
    }
}

/// Releases a value that garbage has reported to the collector. If that is garbage too, the collector frees it.
pub(crate) fn release_traced(value: Value<'_>) {
    let header = value.pointer::<sys::zend_refcounted_h>();
    // SAFETY: the collector keeps the memory of every member until it has freed them all.
    unsafe {
        if value.is_counted() && counted::is_garbage(header) {
            (*header).refcount -= 1;
            return mem::forget(value);
        }
    }
    cascade::release(value);
}

/// Runs `body`, which drops the state of garbage, with no token. What it releases waits for the next collection.
#[cold]
pub(crate) fn drop_untraced(body: impl FnOnce()) {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_DROPPING.set(self.0);
        }
    }
    let _even_after_a_panic = Restore(IS_DROPPING.replace(true));
    request::without_token(body);
}

/// Gives `value` back, unless [`drop_untraced`] is running.
pub(super) fn strand(value: Value<'_>) -> Option<Value<'_>> {
    if !IS_DROPPING.get() {
        return Some(value);
    }
    STRANDED.with(|stranded| stranded.borrow_mut().push(Ticket::issue(value)));
    None
}

/// `$list = [...$values, &$list]; unset($list);`
fn leave_in_cycle(php: Php<'_>, tickets: Vec<Ticket>) {
    let mut list = ListBuilder::with_capacity(php, tickets.len() + 1);
    let reference = Value::null(php).into_reference();
    tickets.into_iter().filter_map(|ticket| ticket.redeem(php)).for_each(|value| list.push(value));
    // SAFETY: the list takes over the reference, which holds `null` until it holds the list.
    unsafe {
        list.push(Value::from_pointer(reference, sys::IS_REFERENCE_EX));
        let list = list.finish();
        Value::from(list.clone()).write_to(&raw mut (*reference).val);
    }
}
