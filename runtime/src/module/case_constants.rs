//! Global constants that hold enum cases. Those are objects, so each request defines the constants anew.

use std::sync::{PoisonError, RwLock};

use super::hooks::HooksDef;
use crate::engine::Php;
use crate::error::Result;
use crate::sys::{self, zend_constant};

/// A constant whose value is a tree.
struct Template(zend_constant);

// SAFETY: the name and the tree are immutable.
unsafe impl Send for Template {}
// SAFETY: as for `Send`.
unsafe impl Sync for Template {}

static TEMPLATES: RwLock<Vec<Template>> = RwLock::new(Vec::new());
static HOOKS: HooksDef =
    HooksDef { request_start: Some(define_all), shutdown: Some(forget_all), ..HooksDef::none() };

/// `constant` is not persistent, and its name and value are immutable.
pub(super) unsafe fn define_in_each_request(constant: zend_constant) {
    TEMPLATES.write().unwrap_or_else(PoisonError::into_inner).push(Template(constant));
    HOOKS.arm();
}

fn define_all(php: Php<'_>) -> Result<()> {
    TEMPLATES.read().unwrap_or_else(PoisonError::into_inner).iter().try_for_each(|&Template(mut constant)| {
        // SAFETY: the tree is evaluated in a copy, which the engine takes over.
        unsafe {
            php.attempt(move || {
                if sys::zval_update_constant(&mut constant.value) == sys::SUCCESS {
                    sys::zend_register_constant(&mut constant);
                }
            })
        }
    })
}

fn forget_all() {
    *TEMPLATES.write().unwrap_or_else(PoisonError::into_inner) = Vec::new();
}
