//! Keeps the unused slots of virtual properties UNDEF. The VM would serve a filled one without asking Rust.
//!
//! In each function, `object` is live and has `properties`.

use std::mem::size_of;
use std::ptr;

use super::Virtual;
use super::handlers::{READ_ONLY, refusal};
use crate::error::Result;
use crate::sys::{self, zend_object, zval};
use crate::value::{Object, Value};

impl Virtual {
    /// Takes what the slot holds, if there is a slot and it is filled. This runs no PHP code.
    unsafe fn vacate(&self, object: *mut zend_object) -> Option<zval> {
        // SAFETY: the offset is this property's. A reference lists the typed properties that hold it.
        unsafe {
            #[cfg(php84)]
            if (*self.info).flags & sys::ZEND_ACC_VIRTUAL != 0 {
                return None;
            }
            let slot = object.byte_add((*self.info).offset as usize).cast::<zval>();
            match Value::tag_of(slot) {
                sys::IS_UNDEF => return None,
                sys::IS_REFERENCE => {
                    let index =
                        (slot.addr() - (&raw const (*object).properties_table).addr()) / size_of::<zval>();
                    let info = *(*(*object).ce).properties_info_table.add(index);
                    if !info.is_null() && (*info).type_.type_mask & sys::_ZEND_TYPE_MASK != 0 {
                        sys::zend_ref_del_type_source(&raw mut (*(*slot).value.ref_).sources, info);
                    }
                }
                _ => {}
            }
            let value = ptr::read(slot);
            ((*slot).u1.type_info, (*slot).u2.extra) = (sys::IS_UNDEF, sys::IS_PROP_UNINIT);
            if let Some(table) = (*object).properties.as_mut() {
                table.u.flags |= sys::HASH_FLAG_HAS_EMPTY_IND;
            }
            Some(value)
        }
    }
}

/// Drops the defaults that a subclass has redeclared them with, from a new object. This may bail out.
#[inline(never)]
pub(in crate::class) unsafe fn drop_defaults(properties: &[Virtual], object: *mut zend_object) {
    // SAFETY: see above. The class keeps its defaults, so no destructor runs.
    unsafe {
        for mut default in properties.iter().filter_map(|property| property.vacate(object)) {
            sys::zval_ptr_dtor(&mut default);
        }
    }
}

/// What `__clone` assigned to them, while a copy had only the handlers of its built-in parent.
pub(in crate::class) struct Assignments<'r>(Vec<(Virtual, Value<'r>)>);

impl<'r> Assignments<'r> {
    #[inline]
    pub(in crate::class) unsafe fn take(properties: &[Virtual], object: &Object<'r>) -> Self {
        // SAFETY: see above. Each value has left its slot.
        let take = |property: &Virtual| unsafe {
            Some((*property, Value::take(&property.vacate(object.as_ptr())?)))
        };
        Self(properties.iter().filter_map(take).collect())
    }

    /// Hands them to the setters, once `object`, which they were taken from, has its state.
    #[inline]
    pub(in crate::class) unsafe fn repeat(self, object: &Object<'r>) -> Result<()> {
        let (php, raw) = (object.php(), object.as_ptr());
        // SAFETY: the engine has checked each value against the property's type.
        self.0.into_iter().try_for_each(|(property, value)| unsafe {
            let (set, value) =
                (property.set.ok_or_else(|| refusal(raw, &property, READ_ONLY))?, value.as_ptr());
            php.attempt(move || _ = set(raw, value))
        })
    }
}
