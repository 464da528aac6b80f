//! Releases held values without overflowing the stack.
//!
//! Freeing an object drops its Rust state, which may free the next object, and so on down a linked list.
//! Past a certain depth the next value is put off instead, and the release around it goes on in a loop.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::ptr;

use super::registry::Ticket;
use super::{Value, garbage};
use crate::engine::globals::eg;
use crate::engine::request;
use crate::sys::{self, zend_fiber_context};

/// Deep enough that destructors run in PHP's usual order for any ordinary structure.
const MOST_LEVELS: u32 = 64;

thread_local! {
    /// The fiber that last released something, and how many of its releases are open at the least.
    static DEPTH: Cell<(*mut zend_fiber_context, u32)> = const { Cell::new((ptr::null_mut(), 0)) };
    static PUT_OFF: ManuallyDrop<RefCell<Vec<Ticket>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Drops `value`: now, before the release around this one returns, or once PHP code may run.
#[inline]
pub(super) fn release(value: Value<'_>) {
    if value.is_counted() && value.tag() != sys::IS_STRING {
        release_container(value);
    }
}

fn release_container(value: Value<'_>) {
    // No destructor may run, so the value stays until the request ends.
    if request::is_sealed() {
        Ticket::issue(value);
    } else if let Some(value) = garbage::strand(value)
        // SAFETY: a counted value starts with its count.
        && unsafe { (*value.pointer::<sys::zend_refcounted_h>()).refcount } == 1
    {
        release_last(value);
    }
}

fn release_last(value: Value<'_>) {
    let php = value.php();
    // SAFETY: the token proves that the globals exist.
    let fiber = unsafe { (*eg()).current_fiber_context };
    let depth = Some(DEPTH.get()).filter(|(owner, _)| *owner == fiber).map_or(0, |(_, depth)| depth);
    if depth == MOST_LEVELS {
        let ticket = Ticket::issue(value);
        return PUT_OFF.with(|tickets| tickets.borrow_mut().push(ticket));
    }
    let mut next = Some(value);
    while let Some(value) = next {
        DEPTH.set((fiber, depth + 1));
        drop(value);
        next = take_put_off().and_then(|ticket| ticket.redeem(php));
    }
    DEPTH.set((fiber, depth));
}

fn take_put_off() -> Option<Ticket> {
    PUT_OFF.with(|tickets| {
        let mut tickets = tickets.borrow_mut();
        tickets.pop().or_else(|| {
            *tickets = Vec::new();
            None
        })
    })
}

/// Forgets the releases of fibers that the request has abandoned.
pub(super) fn reset() {
    DEPTH.set((ptr::null_mut(), 0));
    PUT_OFF.with(|tickets| tickets.take());
}
