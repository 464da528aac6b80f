//! Turns an [`Error`] into the engine's pending exception.

use std::mem::MaybeUninit;

use super::complaint::{Complaint, Subject};
use super::exceptions::Throwable;
use super::{Error, New, Repr, Result};
use crate::engine::globals::eg;
use crate::engine::{Php, bailout};
use crate::value::{Class, ClassRef, Literal, Named, Object, Str, Value};
use crate::{literal, sys};

pub(super) const STALE: &str = "An exception was used outside the request or thread that threw it";

impl Error {
    /// Throws this in the engine. An exception that is already pending becomes its `previous`.
    pub(crate) fn throw(self, php: Php<'_>) {
        if php.is_halting() {
            return;
        }
        let earlier = php.take_exception();
        // What goes wrong while making the object is thrown in its place.
        let Ok(exception) = self.into_object(php).or_else(|failure| failure.into_object(php)) else { return };
        let (exception, earlier) = (exception.into_raw(), earlier.map(Object::into_raw));
        // SAFETY: both are Throwables, and the engine takes over their references.
        let _ = unsafe {
            bailout::guard(move || {
                sys::zend_exception_set_previous(exception, earlier.unwrap_or_default());
                sys::zend_throw_exception_internal(exception);
            })
        };
    }

    /// The exception object, made now if there is none yet.
    pub(crate) fn into_object(self, php: Php<'_>) -> Result<Object<'_>> {
        match *self.0 {
            Repr::Halt if php.is_halting() => Err(Self::halt()),
            Repr::Halt => Err(Self::misuse(STALE)),
            Repr::Thrown(thrown) => {
                let exception = thrown.0.get(php).and_then(|value| value.as_object().cloned());
                exception.ok_or_else(|| Self::misuse(STALE))
            }
            Repr::New(new) => new.into_object(php),
            Repr::Complaint(complaint) => {
                let (class, message) = (complaint.class(), complaint.message(php)?.into());
                New { class, message, code: 0, previous: None }.into_object(php)
            }
        }
    }
}

impl New {
    fn into_object(self, php: Php<'_>) -> Result<Object<'_>> {
        let class = throwable_class(php, self.class)?;
        let exception = php.instantiate(class)?;
        set(&exception, literal!("message"), Str::new(php, &*self.message).into())?;
        if self.code != 0 {
            set(&exception, literal!("code"), Value::int(php, self.code))?;
        }
        if let Some(previous) = self.previous {
            let (exception, previous) = (exception.as_ptr(), previous.into_object(php)?.into_raw());
            // SAFETY: both are Throwables, and the engine takes over the reference to the second.
            unsafe { php.attempt(move || sys::zend_exception_set_previous(exception, previous))? };
        }
        Ok(exception)
    }
}

fn throwable_class(php: Php<'_>, class: ClassRef) -> Result<Class<'_>> {
    let found = class.load(php)?;
    if Throwable::CLASS.find(php).is_some_and(|throwable| found.is_a(throwable)) {
        Ok(found)
    } else {
        Err(Error::misuse(format!("Cannot throw {}, which does not implement Throwable", class.name())))
    }
}

fn set<'r>(exception: &Object<'r>, name: Literal, value: Value<'r>) -> Result<()> {
    let (php, object, slot) = (exception.php(), exception.as_ptr(), value.as_ptr());
    // SAFETY: the engine copies the value.
    unsafe { php.attempt(move || sys::zend_update_property_ex((*object).ce, object, name.as_ptr(), slot)) }
}

impl Complaint {
    /// For an argument, the engine supplies the names of the function and the parameter.
    fn message(&self, php: Php<'_>) -> Result<String> {
        // SAFETY: the token proves that the globals exist.
        let has_frame = unsafe { !(*eg()).current_execute_data.is_null() };
        let (Subject::Argument(number @ 1..), true) = (&self.subject, has_frame) else {
            return Ok(self.to_string());
        };
        // SAFETY: there is a running function. Its name is a new string; the parameter's is its own, or null.
        unsafe {
            let function = Str::from_raw(php.attempt(|| sys::get_active_function_or_method_name())?);
            let function = String::from_utf8_lossy(function.as_bytes());
            let name = sys::get_active_function_arg_name(*number);
            let name =
                name.as_ref().map(|_| format!(" (${})", std::ffi::CStr::from_ptr(name).to_string_lossy()));
            Ok(format!("{function}(): Argument #{number}{} {}", name.unwrap_or_default(), self.predicate()))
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
