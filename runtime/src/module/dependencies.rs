//! What a module says about other modules.

use std::ffi::CStr;
use std::{mem, ptr};

use crate::sys::{self, zend_module_dep};

/// The names of other modules.
pub struct Dependencies {
    /// Those that must be loaded. They start first.
    pub requires: &'static [&'static CStr],
    /// Those that start first if they are loaded.
    pub optional: &'static [&'static CStr],
    /// Those that must not be loaded.
    pub conflicts: &'static [&'static CStr],
}

impl Dependencies {
    /// No dependencies.
    pub const NONE: Self = Self { requires: &[], optional: &[], conflicts: &[] };

    /// The engine's table, ended by an empty entry, or null.
    pub(super) fn table(&self) -> *const zend_module_dep {
        // SAFETY: all zeros is the end marker, and an entry needs no version.
        let end: zend_module_dep = unsafe { mem::zeroed() };
        let mut table = Vec::new();
        for (names, kind) in [
            (self.requires, sys::MODULE_DEP_REQUIRED),
            (self.optional, sys::MODULE_DEP_OPTIONAL),
            (self.conflicts, sys::MODULE_DEP_CONFLICTS),
        ] {
            table.extend(names.iter().map(|name| zend_module_dep {
                name: name.as_ptr(),
                type_: kind as u8,
                ..end
            }));
        }
        if table.is_empty() {
            return ptr::null();
        }
        table.push(end);
        table.leak().as_ptr()
    }
}
