//! `serialize()`, which is refused unless the class says what becomes of its state.

use super::count::scope_of;
use crate::class::PhpClass;
use crate::error::Result;
use crate::literal;
use crate::sys::{self, zend_class_entry};
use crate::value::{Object, Value};

/// Saves and restores the struct of an instance.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(super) struct Codec {
    pub(super) save: for<'r> unsafe fn(&Object<'r>) -> Result<Value<'r>>,
    pub(super) load: unsafe fn(&Object<'_>, &Value<'_>) -> Result<()>,
}

/// Stands before code that needs the `serde` feature.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_serde {
    () => {};
}

/// Stands before code that needs the `serde` feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_serde {
    () => {
        ::core::compile_error!("this trait needs serde: give howdah `features = [\"serde\"]` in Cargo.toml");
    };
}

/// A class with no state of its own is as serializable as its parent.
pub(super) unsafe fn declare<T: PhpClass>(entry: *mut zend_class_entry) -> Result<(), String> {
    // SAFETY: the class is being registered.
    unsafe {
        let keeps_data = |parent: *mut zend_class_entry| {
            !(*parent).__serialize.is_null()
                || (*parent).ce_flags & sys::ZEND_ACC_NOT_SERIALIZABLE != 0
                || (*parent).serialize.is_some()
        };
        if T::BEHAVIOURS.codec.is_some() && super::built_in_ancestor::<T>(entry).is_some_and(keeps_data) {
            return Err(
                "serde would leave out its built-in parent's data: write __serialize and __unserialize"
                    .into(),
            );
        }
        match [literal!("__serialize"), literal!("__unserialize")].map(|name| scope_of(entry, name) == entry)
        {
            [true, true] => (*entry).ce_flags &= !sys::ZEND_ACC_NOT_SERIALIZABLE,
            _ if !T::HAS_STATE => {}
            [false, false] => (*entry).ce_flags |= sys::ZEND_ACC_NOT_SERIALIZABLE,
            _ => return Err("its state needs both __serialize and __unserialize".into()),
        }
    }
    Ok(())
}
