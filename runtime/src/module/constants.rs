//! Registers constants.

use std::mem;

use super::startup::{Failure, Startup};
use crate::class::def::ConstDef;
use crate::sys::{self, zend_class_entry, zval};

impl Startup {
    pub(super) fn register_constant(&self, def: &ConstDef) -> Result<(), Failure> {
        let (value, name) = (self.evaluate(def)?, self.intern(def.name)?);
        // SAFETY: the engine copies the struct. The flags and the module's number share the value's spare word.
        unsafe {
            let mut constant: sys::zend_constant = mem::zeroed();
            (constant.value, constant.name) = (value, name);
            constant.value.u2.constant_flags = sys::CONST_PERSISTENT | (self.module_number as u32) << 8;
            self.guard(|| {
                sys::zend_register_constant(&mut constant);
            })
        }
    }

    /// # Safety
    /// `class` is being registered.
    pub(super) unsafe fn declare_constant(
        &self,
        class: *mut zend_class_entry,
        def: &ConstDef,
    ) -> Result<(), Failure> {
        let (mut value, name) = (self.evaluate(def)?, self.intern(def.name)?);
        // SAFETY: the caller's contract; the value is immutable.
        unsafe {
            self.guard(|| {
                sys::zend_declare_class_constant_ex(
                    class,
                    name,
                    &mut value,
                    def.flags as i32,
                    std::ptr::null_mut(),
                );
            })
        }
    }

    fn evaluate(&self, def: &ConstDef) -> Result<zval, Failure> {
        self.freeze(&(def.value)().map_err(|cause| format!("the constant {} is invalid: {cause}", def.name))?)
    }
}
