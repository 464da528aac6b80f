//! The properties of any object, and the static properties of any class.
//!
//! A call site remembers where a plain property is stored. All else is left to the engine.

use std::mem::MaybeUninit;
use std::ptr;

use super::cache::{Answer, Lookup, Question, is_open};
use super::selector::{Name, Spelled, recall};
use super::statics::token;
use crate::convert::{FromPhpOwned, IntoPhp};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{self, zend_property_info, zval};
use crate::value::{Class, Object, Value};

/// The offset that is remembered for a property that the class does not declare.
const DYNAMIC: usize = 0;

impl<'r> Object<'r> {
    /// `$object->name`, converted. Visibility follows the calling scope, and `__get` and hooks run.
    #[inline(always)]
    pub fn get<T: FromPhpOwned<'r>>(&self, name: impl Name) -> Result<T> {
        let value = match self.recall_slot(name) {
            // SAFETY: the slot is live, and the value is copied before any code can write to it.
            Some((slot, _)) => unsafe { Value::read(slot).into_owned() },
            None => self.read(&Spelled::new(self.php(), name))?,
        };
        value.into_rust().map_err(|error| about_property(error, self.class(), name))
    }

    /// `$object->name = $value`, with the checks and the coercion of weak mode.
    #[inline(always)]
    pub fn set(&self, name: impl Name, value: impl IntoPhp<'r>) -> Result<()> {
        let value = value.into_php(self.php())?;
        // SAFETY: the slot is the property's.
        unsafe {
            match self.recall_slot(name) {
                Some((slot, accepted)) if can_store(slot, accepted, &value) => store(slot, value),
                _ => self.write(&Spelled::new(self.php(), name), value),
            }
        }
    }

    /// `isset($object->name)`.
    pub fn isset(&self, name: impl Name) -> Result<bool> {
        if let Some((slot, _)) = self.recall_slot(name) {
            // SAFETY: the slot is live.
            return Ok(!unsafe { Value::read(slot) }.is_null());
        }
        let (name, object) = (Spelled::new(self.php(), name), self.as_ptr());
        self.learn(&name);
        // SAFETY: every object has this handler.
        unsafe {
            let has = (*(*object).handlers).has_property.unwrap_unchecked();
            let check = sys::ZEND_PROPERTY_ISSET as i32;
            Ok(self.php().attempt(|| has(object, name.text.as_ptr(), check, ptr::null_mut()))? != 0)
        }
    }

    /// `unset($object->name)`.
    pub fn unset(&self, name: impl Name) -> Result<()> {
        let (name, object) = (name.text(self.php()), self.as_ptr());
        // SAFETY: every object has this handler.
        unsafe {
            let unset = (*(*object).handlers).unset_property.unwrap_unchecked();
            self.php().attempt(|| unset(object, name.as_ptr(), ptr::null_mut()))
        }
    }

    /// The property's slot if it holds a value, and a bit for each tag that may be stored there unchecked.
    #[inline(always)]
    fn recall_slot(&self, name: impl Name) -> Option<(*mut zval, usize)> {
        let [offset, accepted] = recall(self.php(), name, Question::of(self.class(), Lookup::Property))?;
        // SAFETY: the offset was found for this class. A table of properties is null or live.
        unsafe {
            let slot = if offset.addr() == DYNAMIC {
                // The name goes first, since an author's impl can run PHP code.
                let (text, table) = (name.text(self.php()), (*self.as_ptr()).properties.as_ref()?);
                ptr::NonNull::new(sys::zend_hash_find(table, text.as_ptr()))?.as_ptr()
            } else {
                self.as_ptr().byte_add(offset.addr()).cast()
            };
            (Value::tag_of(slot) != sys::IS_UNDEF).then_some((slot, accepted.addr()))
        }
    }

    /// Remembers where the property is stored, if reading it is no more than reading that.
    #[inline]
    fn learn(&self, name: &Spelled<'r>) {
        let (php, object, class, text) = (self.php(), self.as_ptr(), self.class(), name.text.as_ptr());
        let question = Question::of(class, Lookup::Property);
        // SAFETY: the object is live. Asked silently, the engine only searches tables.
        unsafe {
            if name.selector.is_none_or(|selector| recall(php, selector, question).is_some())
                || !(same_handler!(object, read_property) && same_handler!(object, has_property))
                || name.text.as_bytes().starts_with(b"\0")
            {
                return;
            }
            let Some(declared) =
                sys::zend_hash_find(&raw const (*class.as_ptr()).properties_info, text).as_ref()
            else {
                return name.remember(php, question, true, [ptr::without_provenance_mut(DYNAMIC); 2]);
            };
            let info = sys::zend_get_property_info(class.as_ptr(), text, 1);
            // The engine answers -1 for a property that is out of sight.
            if info.is_null() || info.addr() == usize::MAX || (*info).flags & sys::ZEND_ACC_STATIC != 0 {
                return;
            }
            #[cfg(php84)]
            if !(*info).hooks.is_null() {
                return;
            }
            let accepted = if same_handler!(object, write_property) { accepted_tags(&*info) } else { 0 };
            let answer = [(*info).offset as usize, accepted].map(ptr::without_provenance_mut);
            name.remember(
                php,
                question,
                is_open((*declared.value.ptr.cast::<zend_property_info>()).flags),
                answer,
            );
        }
    }

    #[inline(never)]
    fn read(&self, name: &Spelled<'r>) -> Result<Value<'r>> {
        self.learn(name);
        let (php, object) = (self.php(), self.as_ptr());
        let mut made = MaybeUninit::<zval>::zeroed();
        let made = made.as_mut_ptr();
        // SAFETY: the handler gives either a slot that stays the object's, or `made` with a value of its own.
        let value = unsafe {
            let read = (*(*object).handlers).read_property.unwrap_unchecked();
            let slot = php
                .guarded(|| read(object, name.text.as_ptr(), sys::BP_VAR_R as i32, ptr::null_mut(), made))?;
            if slot == made { Value::take(slot) } else { Value::read(slot).into_owned() }
        };
        php.check().map(|()| value)
    }

    #[inline(never)]
    fn write(&self, name: &Spelled<'r>, value: Value<'r>) -> Result<()> {
        self.learn(name);
        let object = self.as_ptr();
        // SAFETY: every object has this handler, which copies the value.
        unsafe {
            let write = (*(*object).handlers).write_property.unwrap_unchecked();
            let mut copy = *value.as_ptr();
            self.php().attempt(|| write(object, name.text.as_ptr(), &mut copy, ptr::null_mut())).map(drop)
        }
    }
}

impl<'r> Class<'r> {
    /// `Class::$name`, converted. Visibility follows the calling scope.
    #[inline]
    pub fn get<T: FromPhpOwned<'r>>(self, name: impl Name) -> Result<T> {
        let php = token(self);
        // SAFETY: the slot lives as long as the request, and the value is copied before any code can write to it.
        let value = unsafe {
            let slot = match recall(php, name, Question::of(self, Lookup::StaticProperty)) {
                Some([slot, _]) if Value::tag_of(slot.cast()) != sys::IS_UNDEF => slot.cast(),
                _ => self.find_static(&Spelled::new(php, name), sys::BP_VAR_R)?.0,
            };
            Value::read(slot).into_owned()
        };
        value.into_rust().map_err(|error| about_property(error, self, name))
    }

    /// `Class::$name = $value`, with the checks and the coercion of weak mode.
    #[inline]
    pub fn set(self, name: impl Name, value: impl IntoPhp<'r>) -> Result<()> {
        let php = token(self);
        let value = value.into_php(php)?;
        // SAFETY: the slot is the property's, and lives as long as the request.
        unsafe {
            match recall(php, name, Question::of(self, Lookup::StaticProperty)) {
                Some([slot, accepted]) if can_store(slot.cast(), accepted.addr(), &value) => {
                    store(slot.cast(), value)
                }
                _ => self.write_static(&Spelled::new(php, name), value),
            }
        }
    }

    #[inline(never)]
    fn find_static(self, name: &Spelled<'r>, access: u32) -> Result<(*mut zval, *mut zend_property_info)> {
        let (php, entry, mut info) = (token(self), self.as_ptr(), ptr::null_mut());
        let question = Question::of(self, Lookup::StaticProperty);
        // SAFETY: the engine gives the slot and its description, or throws.
        unsafe {
            let slot = php.attempt(|| {
                sys::zend_std_get_static_property_with_info(
                    entry,
                    name.text.as_ptr(),
                    access as i32,
                    &mut info,
                )
            })?;
            if slot.is_null() {
                return Err(Error::halt());
            }
            // Each use of a trait's own property is deprecated anew.
            if (*entry).ce_flags & sys::ZEND_ACC_TRAIT == 0
                && name.selector.is_some_and(|selector| recall(php, selector, question).is_none())
            {
                let answer: Answer = [slot.cast(), ptr::without_provenance_mut(accepted_tags(&*info))];
                name.remember(php, question, is_open((*info).flags), answer);
            }
            Ok((slot, info))
        }
    }

    #[inline(never)]
    fn write_static(self, name: &Spelled<'r>, value: Value<'r>) -> Result<()> {
        let (slot, info) = self.find_static(name, sys::BP_VAR_W)?;
        let php: Php<'r> = token(self);
        // SAFETY: these are the property's. The shim copies the value.
        unsafe { php.attempt(|| sys::howdah_assign_static(slot, info, value.as_ptr())) }
    }
}

/// A bit for each tag whose values can be stored in the property with no further check.
fn accepted_tags(info: &zend_property_info) -> usize {
    #[cfg(php84)]
    const RESTRICTED: u32 = sys::ZEND_ACC_READONLY | sys::ZEND_ACC_PPP_SET_MASK;
    #[cfg(not(php84))]
    const RESTRICTED: u32 = sys::ZEND_ACC_READONLY;

    let tags = match info.type_.type_mask & sys::_ZEND_TYPE_MASK {
        _ if info.flags & RESTRICTED != 0 => 0,
        0 => sys::MAY_BE_ANY,
        mask => mask & sys::MAY_BE_ANY,
    };
    tags as usize
}

/// Whether `value` can replace what a live slot holds. A reference may have types of its own.
#[inline(always)]
unsafe fn can_store(slot: *mut zval, accepted: usize, value: &Value<'_>) -> bool {
    // SAFETY: the caller's contract.
    accepted & 1 << value.tag() != 0 && unsafe { Value::is_plain(slot) }
}

/// Stores a value that [`can_store`] allows. The destructor of the old one may throw.
#[inline(always)]
unsafe fn store(slot: *mut zval, value: Value<'_>) -> Result<()> {
    let php = value.php();
    // SAFETY: the caller's contract.
    drop(unsafe { value.replace(slot) });
    php.check()
}

#[cold]
fn about_property(error: Error, class: Class<'_>, name: impl Name) -> Error {
    error.about(format_args!("Property {class:?}::${}", Spelled::new(token(class), name)))
}
