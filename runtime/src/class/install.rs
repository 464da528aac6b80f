//! Finishes the entry of a class at startup.

use super::{PhpClass, case_defaults, handlers};
use crate::sys::zend_class_entry;

/// Decides how objects of `T` are made and behave, or says why they cannot be.
///
/// # Safety
/// `entry` is the class of `T`, and the module is starting.
pub unsafe fn install<T: PhpClass>(entry: *mut zend_class_entry) -> Result<(), String> {
    // SAFETY: the caller's contract.
    unsafe {
        handlers::install::<T>(entry)?;
        case_defaults::install::<T>(entry)
    }
}
