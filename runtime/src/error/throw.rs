//! Turns an [`Error`] into the engine's pending exception.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use super::complaint::{Complaint, Subject};
use super::{Error, Parts, Repr, Result};
use crate::engine::globals::eg;
use crate::engine::{Php, bailout};
use crate::value::{Class, ClassRef, Literal, Object, Str, Value};
use crate::{literal, sys};

pub(super) const STALE: &str = "An exception was used outside the request or thread that threw it";

impl Error {
    /// Throws this in the engine. An exception that is already pending becomes its `previous`.
    pub(crate) fn throw(self, php: Php<'_>) {
        if php.is_halting() {
            return;
        }
        let earlier = php.take_exception();
        if earlier.is_none() && self.0.parts.throw_directly(php).is_some() {
            return;
        }
        // What goes wrong while making the object is thrown in its place.
        let made = self.into_object(php).or_else(|failure| failure.into_object(php));
        let last_resort = |failure: Self| Self::misuse(failure.to_string()).into_object(php);
        let Ok(exception) = made.or_else(last_resort) else { return };
        let (exception, earlier) = (exception.into_raw(), earlier.map(Object::into_raw));
        // SAFETY: both are Throwables, and the engine takes over their references.
        let _ = unsafe {
            bailout::guard(move || {
                if let Some(earlier) = earlier {
                    sys::zend_exception_set_previous(exception, earlier);
                }
                sys::zend_throw_exception_internal(exception);
            })
        };
    }

    /// The exception object, made now if there is none yet, with the file, line and trace of this moment.
    /// Its constructor does not run.
    pub fn into_object(mut self, php: Php<'_>) -> Result<Object<'_>> {
        let exception = self.0.parts.object(php)?;
        let mut end = exception.clone();
        while let Some(mut previous) = self.0.parts.previous.take() {
            let next = previous.0.parts.object(php)?;
            let (raw, added) = (end.as_ptr(), next.clone().into_raw());
            // SAFETY: both are Throwables, and the engine takes over the reference to the second.
            unsafe { php.attempt(move || sys::zend_exception_set_previous(raw, added))? };
            (self.0.parts.previous, end) = (previous.0.parts.previous.take(), next);
        }
        Ok(exception)
    }
}

impl Parts {
    /// The object, with all but `previous` written to it.
    fn object<'r>(&self, php: Php<'r>) -> Result<Object<'r>> {
        let exception = match &self.repr {
            Repr::Halt if php.is_halting() => return Err(Error::halt()),
            Repr::Halt => return Err(Error::misuse(STALE)),
            Repr::Thrown(thrown) => {
                let exception = thrown.0.get(php).and_then(|value| value.as_object().cloned());
                exception.ok_or_else(|| Error::misuse(STALE))?
            }
            Repr::New { class, message } => create(php, *class, message)?,
            Repr::Complaint(complaint) => create(php, complaint.class(), &complaint.message_in_call(php)?)?,
        };
        if let Some(code) = self.code {
            set_property(&exception, literal!("code"), Value::int(php, code))?;
        }
        self.edit.as_ref().map_or(Ok(()), |edit| edit(&exception))?;
        Ok(exception)
    }
}

// Every Throwable extends Exception or Error, which declare the same properties in the same order.
pub(super) const MESSAGE_SLOT: usize = 0;
pub(super) const CODE_SLOT: usize = 2;
pub(super) const FILE_SLOT: usize = 3;
pub(super) const LINE_SLOT: usize = 4;
pub(super) const TRACE_SLOT: usize = 5;
pub(super) const PREVIOUS_SLOT: usize = 6;

/// The address of a declared property.
pub(super) fn slot(exception: &Object<'_>, index: usize) -> *mut sys::zval {
    // SAFETY: the object is live.
    unsafe { (&raw mut (*exception.as_ptr()).properties_table).cast::<sys::zval>().wrapping_add(index) }
}

#[inline]
fn create<'r>(php: Php<'r>, class: ClassRef, message: &[u8]) -> Result<Object<'r>> {
    let found = class.load(php)?;
    // SAFETY: the engine sets these at startup.
    let roots = unsafe { [Class::from_raw(sys::zend_ce_exception), Class::from_raw(sys::zend_ce_error)] };
    if !roots.into_iter().any(|root| found.is_a(root)) {
        return Err(Error::misuse(format!("Cannot throw {}, which is not an exception class", class.name())));
    }
    let (exception, message) = (php.instantiate(found)?, Value::from(Str::new(php, message)));
    // SAFETY: the object is a new Throwable. Only a script's class can put hooks on the property.
    unsafe {
        if (*found.as_ptr()).type_ as u32 == sys::ZEND_INTERNAL_CLASS {
            drop(message.replace(slot(&exception, MESSAGE_SLOT)));
        } else {
            set_property(&exception, literal!("message"), message)?;
        }
    }
    Ok(exception)
}

/// Writes a declared property as the class that declares it would.
pub(crate) fn set_property<'r>(exception: &Object<'r>, name: Literal, value: Value<'r>) -> Result<()> {
    let (php, object, slot) = (exception.php(), exception.as_ptr(), value.as_ptr());
    // SAFETY: the table holds pointers to property infos, and the engine copies the value.
    unsafe {
        let Some(info) =
            sys::zend_hash_find(&raw const (*(*object).ce).properties_info, name.as_ptr()).as_ref()
        else {
            return Err(Error::misuse(format!(
                "Undefined property: {:?}::${}",
                exception.class(),
                name.as_str()
            )));
        };
        let scope = (*info.value.ptr.cast::<sys::zend_property_info>()).ce;
        php.attempt(move || sys::zend_update_property_ex(scope, object, name.as_ptr(), slot))
    }
}

impl Complaint {
    /// For an argument, the engine supplies the names of the function and the parameter.
    fn message_in_call(&self, php: Php<'_>) -> Result<Vec<u8>> {
        // SAFETY: the token proves that the globals exist.
        let has_function =
            unsafe { (*eg()).current_execute_data.as_ref() }.is_some_and(|frame| !frame.func.is_null());
        let (Subject::Argument(number @ 1..) | Subject::Presumed(number), true) =
            (&self.subject, has_function)
        else {
            return Ok(self.message());
        };
        // SAFETY: there is a running function. Its name is a new string; the parameter's is its own, or null.
        unsafe {
            let function = Str::from_raw(php.attempt(|| sys::get_active_function_or_method_name())?);
            // The name of an anonymous class goes on after a NUL, where the engine's message stops.
            let function = CStr::from_ptr(function.data().cast()).to_bytes();
            let (name, number) = (sys::get_active_function_arg_name(*number), number.to_string());
            let [open, name, close]: [&[u8]; 3] = if name.is_null() {
                [b"", b"", b" "]
            } else {
                [b" ($", CStr::from_ptr(name).to_bytes(), b") "]
            };
            Ok(self.after(&[function, b"(): Argument #", number.as_bytes(), open, name, close]))
        }
    }
}

impl ClassRef {
    /// The class, autoloaded if need be.
    #[inline]
    pub fn load(self, php: Php<'_>) -> Result<Class<'_>> {
        self.find(php).map_or_else(|| php.class(self.name()), Ok)
    }
}

impl<'r> Php<'r> {
    /// The class, interface or enum with this name, autoloaded if need be.
    pub fn class(self, name: &str) -> Result<Class<'r>> {
        let string = Str::new(self, name);
        // SAFETY: a class that is declared stays until the request ends.
        unsafe {
            let entry = self.attempt(|| sys::zend_lookup_class(string.as_ptr()))?;
            if entry.is_null() {
                return Err(Error::misuse(format!("Class \"{name}\" not found")));
            }
            Ok(Class::from_raw(entry))
        }
    }

    /// A new object, whose constructor has not run.
    pub(crate) fn instantiate(self, class: Class<'r>) -> Result<Object<'r>> {
        let mut slot = MaybeUninit::<sys::zval>::uninit();
        // SAFETY: on success the slot owns an object; on failure the engine has thrown.
        unsafe {
            let status = self.guarded(|| sys::object_init_ex(slot.as_mut_ptr(), class.as_ptr()))?;
            let object = (status == sys::SUCCESS).then(|| Object::from_raw(slot.assume_init().value.obj));
            self.check()?;
            object.ok_or_else(Error::halt)
        }
    }
}
