//! Reads and writes a declared property: in its slot when nothing can intervene, else through the engine.

use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use super::def::PropDef;
use super::prop::PropType;
use crate::convert::FromPhp;
use crate::engine::Php;
use crate::engine::globals::map_ptr_get;
use crate::error::{Error, Result};
use crate::sys::{self, zend_object, zval};
use crate::value::{Class, Value};

/// One property of one object, or a static one.
#[derive(Clone, Copy)]
pub(super) struct Place<'r> {
    php: Php<'r>,
    def: &'static PropDef,
    /// Null for a static property.
    object: *mut zend_object,
}

impl<'r> Place<'r> {
    /// # Safety
    /// `object` is null if the property is static. Otherwise it has the property, and outlives the place.
    #[inline(always)]
    pub(super) unsafe fn new(php: Php<'r>, def: &'static PropDef, object: *mut zend_object) -> Self {
        Self { php, def, object }
    }

    #[inline(always)]
    pub(super) fn get<T: PropType>(self) -> Result<T> {
        let value = match self.plain_slot() {
            // SAFETY: it is copied before any code can change it.
            Some(slot) => unsafe { &*slot.cast::<Value<'r>>() }.clone(),
            None => self.read()?,
        };
        value.into_rust().map_err(|error| self.blame(error))
    }

    #[inline(always)]
    pub(super) fn set<T: PropType>(self, value: T) -> Result<()> {
        let value = value.into_php(self.php).map_err(|error| self.blame(error))?;
        let has_type = const { <T as FromPhp>::TYPE.plain_tags() } & 1 << value.tag() != 0;
        match self.plain_slot() {
            Some(slot) if has_type && self.def.flags & sys::ZEND_ACC_READONLY == 0 => {
                // SAFETY: subclasses cannot change the type. The old value is released after the store.
                drop(unsafe { value.replace(slot) });
                Ok(())
            }
            _ => self.write(value),
        }
    }

    /// The slot, unless it is a reference or UNDEF. It is UNDEF when uninitialised or unset, and when a
    /// subclass has added hooks.
    #[inline(always)]
    fn plain_slot(self) -> Option<*mut zval> {
        let offset = self.def.offset.load(Relaxed) as usize;
        // SAFETY: the offset is this property's. Static members are allocated on their first use in a request.
        unsafe {
            let slot: *mut zval = if self.object.is_null() {
                let members: *mut zval =
                    map_ptr_get((*self.def.class.entry()).static_members_table__ptr.cast());
                ptr::NonNull::new(members)?.as_ptr().add(offset)
            } else {
                self.object.byte_add(offset).cast()
            };
            Value::is_plain(slot).then_some(slot)
        }
    }

    /// Reads as code in the declaring class would.
    #[cold]
    pub(super) fn read(self) -> Result<Value<'r>> {
        let (scope, name, object) = (self.def.class.entry(), self.def.name.as_ptr(), self.object);
        let mut scratch = MaybeUninit::<zval>::zeroed();
        let scratch = scratch.as_mut_ptr();
        // SAFETY: the engine returns the scratch zval, which is then ours, or one that it keeps, or null.
        let value = unsafe {
            let found = self.php.guarded(move || {
                if object.is_null() {
                    sys::zend_read_static_property_ex(scope, name, false)
                } else {
                    sys::zend_read_property_ex(scope, object, name, false, scratch)
                }
            })?;
            if found == scratch || found.is_null() {
                Value::take(scratch)
            } else {
                Value::read(found).into_owned()
            }
        };
        self.php.check().map(|()| value)
    }

    /// Writes as code in the declaring class would.
    #[cold]
    pub(super) fn write(self, value: Value<'r>) -> Result<()> {
        let (scope, name, object) = (self.def.class.entry(), self.def.name.as_ptr(), self.object);
        let slot = value.as_ptr();
        // SAFETY: the engine copies the value.
        unsafe {
            self.php.attempt(move || {
                if object.is_null() {
                    sys::zend_update_static_property_ex(scope, name, slot);
                } else {
                    sys::zend_update_property_ex(scope, object, name, slot);
                }
            })
        }
    }

    #[cold]
    pub(super) fn blame(self, error: Error) -> Error {
        // SAFETY: the class is registered.
        let class = unsafe { Class::from_raw(self.def.class.entry()) };
        error.about(format_args!("Property {class:?}::${}", self.def.name.as_str()))
    }
}
