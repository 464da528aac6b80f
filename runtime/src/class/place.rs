//! Reads and writes a declared property: in its slot when nothing can intervene, else through the engine.

use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr;

use super::def::PropDef;
use super::prop::PropType;
use crate::convert::FromPhp;
use crate::engine::Php;
use crate::error::{Error, Result, rarely};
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
        let Some(slot) = self.plain_slot::<T>() else {
            return rarely(move || self.read()?.into_rust().map_err(|error| self.blame(error)));
        };
        // SAFETY: it is copied before any code can change it. A scalar has no count.
        let converted = unsafe {
            let slot = slot.cast::<Value<'r>>();
            if const { is_scalar::<T>() } {
                ManuallyDrop::new(slot.read()).to()
            } else {
                (*slot).clone().into_rust()
            }
        };
        converted.map_err(|error| self.blame(error))
    }

    #[inline(always)]
    pub(super) fn set<T: PropType>(self, value: T) -> Result<()> {
        let value = value.into_php(self.php).map_err(|error| self.blame(error))?;
        let has_type = <T as FromPhp>::TYPE.admits(&value);
        match self.plain_slot::<T>() {
            Some(slot) if has_type && self.def.flags & sys::ZEND_ACC_READONLY == 0 => {
                // SAFETY: subclasses cannot change the type. The old value is released after the store.
                unsafe {
                    if const { is_scalar::<T>() } { value.write_to(slot) } else { drop(value.replace(slot)) }
                }
                Ok(())
            }
            _ => self.write(value),
        }
    }

    /// Gives the property its first value, or another on a second construction.
    #[inline(always)]
    pub(super) fn initialise<T: PropType>(self, value: Value<'r>) -> Result<()> {
        // SAFETY: the object is live. Only a subclass can add hooks or `__set`, and a readonly property may be
        // written once.
        unsafe {
            let (slot, class) =
                (self.object.byte_add(self.def.offset.get()).cast::<zval>(), (*self.object).ce);
            let is_blank = match Value::tag_of(slot) {
                sys::IS_UNDEF => (*slot).u2.extra == sys::IS_PROP_UNINIT,
                _ => {
                    self.def.flags & sys::ZEND_ACC_READONLY == 0 && !(*slot.cast::<Value<'r>>()).is_counted()
                }
            };
            if is_blank && class == self.def.class.entry() && <T as FromPhp>::TYPE.admits(&value) {
                value.write_to(slot);
                (*slot).u2.extra = 0;
                return Ok(());
            }
        }
        self.write(value)
    }

    /// The slot, unless it is a reference or UNDEF. It is UNDEF when uninitialised or unset, and when a
    /// subclass has added hooks.
    #[inline(always)]
    fn plain_slot<T: PropType>(self) -> Option<*mut zval> {
        let offset = self.def.offset.get();
        // SAFETY: the offset is this property's. Static members are allocated on their first use in a request.
        unsafe {
            let slot: *mut zval = if self.def.flags & sys::ZEND_ACC_STATIC != 0 {
                ptr::NonNull::new(self.def.class.static_members())?.as_ptr().byte_add(offset)
            } else {
                self.object.byte_add(offset).cast()
            };
            let tags = const { <T as FromPhp>::TYPE.plain_tags() };
            let is_plain = match const { (is_scalar::<T>(), <T as FromPhp>::TYPE.plain_tags().count_ones()) }
            {
                (true, 1) => (*slot).u1.type_info == tags.trailing_zeros(),
                (true, _) => tags & 1 << Value::tag_of(slot) != 0,
                (false, _) => Value::is_plain(slot),
            };
            is_plain.then_some(slot)
        }
    }

    /// Reads as code in the declaring class would.
    #[cold]
    #[inline]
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

/// Whether no value of a property of this type has a reference count.
const fn is_scalar<T: PropType>() -> bool {
    let scalars = sys::MAY_BE_NULL | sys::MAY_BE_BOOL | sys::MAY_BE_LONG | sys::MAY_BE_DOUBLE;
    <T as FromPhp>::TYPE.mask() & !scalars == 0 && !<T as FromPhp>::TYPE.has_classes()
}
