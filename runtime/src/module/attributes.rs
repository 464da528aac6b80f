//! Applies PHP attributes.

use super::startup::{Failure, Startup};
use crate::call::attribute::AttributeDef;
use crate::sys::{self, HashTable};
use crate::value::Constant;

impl Startup {
    /// Adds `#[class(arguments)]`. `offset` is a parameter's position, counted from 1, and otherwise 0.
    ///
    /// # Safety
    /// `table` is the `attributes` field of something that this module is registering.
    #[inline]
    pub(crate) unsafe fn add_attribute(
        &self,
        table: *mut *mut HashTable,
        offset: u32,
        class: &str,
        arguments: &[(Option<&str>, Constant)],
    ) -> Result<(), Failure> {
        let (class, count) = (self.intern(class)?, arguments.len() as u32);
        // SAFETY: the caller's contract. The engine makes room for `count` arguments, and the values are immutable.
        unsafe {
            let flags = sys::ZEND_ATTRIBUTE_PERSISTENT;
            let attribute = self.guard(|| sys::zend_add_attribute(table, class, count, flags, offset, 0))?;
            let slots = (&raw mut (*attribute).args).cast::<sys::zend_attribute_arg>();
            for (index, (name, value)) in arguments.iter().enumerate() {
                let name = name.map(|name| self.intern(name)).transpose()?.unwrap_or_default();
                slots.add(index).write(sys::zend_attribute_arg { name, value: self.freeze(value)? });
            }
        }
        Ok(())
    }

    /// [`add_attribute`](Self::add_attribute) for those that an author wrote.
    ///
    /// # Safety
    /// As for that.
    #[inline]
    pub(crate) unsafe fn apply_attributes(
        &self,
        table: *mut *mut HashTable,
        offset: u32,
        attributes: &[AttributeDef],
    ) -> Result<(), Failure> {
        attributes.iter().try_for_each(|AttributeDef { class, arguments }| {
            let arguments = arguments.iter().map(|&(name, value)| value().map(|value| (name, value)));
            let arguments = arguments
                .collect::<Result<Vec<_>, _>>()
                .map_err(|cause| format!("an argument of #[{}] is invalid: {cause}", class.name()))?;
            // SAFETY: the caller's contract.
            unsafe { self.add_attribute(table, offset, class.name(), &arguments) }
        })
    }
}
