//! Global constants and static properties that hold enum cases. Those are objects, so each request makes its own.

use std::sync::{PoisonError, RwLock};

use super::hooks::HooksDef;
use crate::engine::Php;
use crate::engine::globals::map_ptr_get;
use crate::error::Result;
use crate::sys::{self, zend_class_entry, zend_constant, zval};

/// Something whose value is a tree.
#[derive(Clone, Copy)]
pub(super) enum Pending {
    /// A constant that is not persistent.
    Constant(zend_constant),
    /// The static property of a class at this index.
    Static(*mut zend_class_entry, usize),
}

// SAFETY: names, trees and registered classes are immutable.
unsafe impl Send for Pending {}
// SAFETY: as for `Send`.
unsafe impl Sync for Pending {}

static PENDING: RwLock<Vec<Pending>> = RwLock::new(Vec::new());
static HOOKS: HooksDef =
    HooksDef { request_start: Some(evaluate_all), shutdown: Some(forget_all), ..HooksDef::none() };

/// What `pending` names lives as long as the module.
#[inline]
pub(super) unsafe fn evaluate_in_each_request(pending: Pending) {
    PENDING.write().unwrap_or_else(PoisonError::into_inner).push(pending);
    HOOKS.arm();
}

#[inline]
fn evaluate_all(php: Php<'_>) -> Result<()> {
    let all = PENDING.read().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: a request is starting, and evaluating holds nothing that needs a drop.
    all.iter().try_for_each(|&pending| unsafe { php.attempt(move || evaluate(pending)) })
}

unsafe fn evaluate(pending: Pending) {
    // SAFETY: each tree is evaluated in a copy that belongs to this request.
    unsafe {
        match pending {
            Pending::Constant(mut constant) => {
                if sys::zval_update_constant(&mut constant.value) == sys::SUCCESS {
                    sys::zend_register_constant(&mut constant);
                }
            }
            Pending::Static(class, index) => {
                sys::zend_class_init_statics(class);
                let members: *mut zval = map_ptr_get((*class).static_members_table__ptr.cast());
                sys::zval_update_constant(members.add(index));
            }
        }
    }
}

#[inline]
fn forget_all() {
    *PENDING.write().unwrap_or_else(PoisonError::into_inner) = Vec::new();
}
