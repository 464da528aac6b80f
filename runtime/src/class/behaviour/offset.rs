//! Integer offsets, by the rules of SPL's collections.

use crate::error::{Error, Result, exceptions, rarely};
use crate::sys;
use crate::value::{ClassRef, Key, Kind, Value};

impl Value<'_> {
    /// The integer that this stands for as an offset of `SplFixedArray`, with the same warnings.
    /// What stands for none is a `TypeError`, which names `container` where PHP's does.
    #[inline(always)]
    pub fn to_offset(&self, container: ClassRef) -> Result<i64> {
        match self.as_int() {
            Some(offset) => Ok(offset),
            None => rarely(move || self.to_offset_slowly(container)),
        }
    }

    #[cold]
    #[inline]
    fn to_offset_slowly(&self, container: ClassRef) -> Result<i64> {
        let (php, slot) = (self.php(), self.as_ptr());
        let offset = match self.kind() {
            Kind::Bool(truth) => Some(truth.into()),
            Kind::String(text) => Key::from(text).as_int(),
            // SAFETY: the engine only reads the value, and may call an error handler.
            Kind::Float(_) => Some(unsafe { php.attempt(move || sys::zval_get_long_func(slot, true))? }),
            // SAFETY: as above.
            Kind::Resource(_) => unsafe {
                php.attempt(move || sys::zend_use_resource_as_offset(slot))?;
                Some(php.attempt(move || sys::zval_get_long_func(slot, true))?)
            },
            _ => None,
        };
        offset.ok_or_else(|| {
            Error::new::<exceptions::TypeError>(if cfg!(php83) {
                format!("Cannot access offset of type {} on {}", self.type_name(), container.name())
            } else {
                "Illegal offset type".to_owned()
            })
        })
    }
}
