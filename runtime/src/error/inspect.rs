//! Looks at an [`Error`], without running PHP code.

use std::fmt;

use super::throw::{CODE_SLOT, MESSAGE_SLOT, PREVIOUS_SLOT, STALE, slot};
use super::{Error, Parts, Repr, exceptions};
use crate::engine::Php;
use crate::value::{ClassRef, Named, Object, Value};

impl Error {
    /// Whether `catch (C)` would catch this. Nothing catches the end of the script.
    ///
    /// Outside a request only the exact class of an error that Rust made is known.
    ///
    /// ```no_run
    /// use howdah::exceptions::RuntimeException;
    /// use howdah::prelude::*;
    ///
    /// #[php_function]
    /// fn or_zero(compute: Callable<'_>) -> Result<i64> {
    ///     match compute.call(()) {
    ///         Err(error) if error.is::<RuntimeException>() => Ok(0),
    ///         other => other,
    ///     }
    /// }
    /// ```
    pub fn is<C: Named>(&self) -> bool {
        self.is_instance_of(C::CLASS)
    }

    /// [`is`](Self::is) for a class or an interface that no Rust type stands for.
    #[inline]
    pub fn is_instance_of(&self, wanted: ClassRef) -> bool {
        let parts = &self.0.parts;
        let Some(class) = parts.planned_class() else {
            return parts.with_object(|exception| wanted.has_instance(exception)).unwrap_or(false);
        };
        class.name().eq_ignore_ascii_case(wanted.name())
            || Php::with(|php| Some(class.find(php)?.is_a(wanted.find(php)?))).flatten().unwrap_or(false)
    }

    /// The name of the class, or `None` if the script is ending or the exception's request is over.
    #[inline]
    pub fn class_name(&self) -> Option<String> {
        self.0.parts.class_name()
    }

    /// What `getMessage()` returns. `to_string` gives the same as text.
    pub fn message(&self) -> Vec<u8> {
        self.0.parts.message()
    }

    /// What `getCode()` returns, or 0 if that is not an `int`.
    #[inline]
    pub fn code(&self) -> i64 {
        let parts = &self.0.parts;
        parts.code.or_else(|| parts.with_slot(CODE_SLOT, |code| code.as_int())).unwrap_or(0)
    }

    /// What `getPrevious()` returns.
    #[inline]
    pub fn previous(&self) -> Option<Error> {
        let parts = &self.0.parts;
        let own = parts.with_slot(PREVIOUS_SLOT, |previous| {
            previous
                .as_object()
                .filter(|object| object.is::<exceptions::Throwable>())
                .cloned()
                .map(Self::thrown)
        });
        own.or_else(|| parts.previous.clone())
    }
}

impl Parts {
    /// The class, if there is no object yet.
    fn planned_class(&self) -> Option<ClassRef> {
        match &self.repr {
            Repr::Halt | Repr::Thrown(_) => None,
            Repr::New { class, .. } => Some(*class),
            Repr::Complaint(complaint) => Some(complaint.class()),
        }
    }

    #[inline]
    fn class_name(&self) -> Option<String> {
        let planned = self.planned_class().map(|class| class.name().to_owned());
        planned.or_else(|| self.with_object(|exception| exception.class().name().into_owned()))
    }

    fn message(&self) -> Vec<u8> {
        match &self.repr {
            Repr::Halt => b"The script is ending".to_vec(),
            Repr::Thrown(_) => {
                let read = |text: &Value<'_>| {
                    Some(text.as_string().map_or(Vec::new(), |text| text.as_bytes().to_vec()))
                };
                self.with_slot(MESSAGE_SLOT, read).unwrap_or_else(|| STALE.into())
            }
            Repr::New { message, .. } => message.to_vec(),
            Repr::Complaint(complaint) => complaint.message(),
        }
    }

    fn with_object<R>(&self, look: impl FnOnce(&Object<'_>) -> R) -> Option<R> {
        let Repr::Thrown(thrown) = &self.repr else { return None };
        Php::with(|php| thrown.0.get(php)?.as_object().map(look)).flatten()
    }

    fn with_slot<R>(&self, index: usize, look: impl FnOnce(&Value<'_>) -> Option<R>) -> Option<R> {
        // SAFETY: the object is a Throwable, and `look` runs no PHP code.
        self.with_object(|exception| look(&*unsafe { Value::read(slot(exception, index)) }))?
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.message()))
    }
}

impl fmt::Debug for Parts {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.class_name().map_or(Ok(()), |class| write!(f, "{class}: "))?;
        fmt::Display::fmt(self, f)
    }
}

/// The message.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.parts, f)
    }
}

/// The class and the message.
impl fmt::Debug for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0.parts, f)
    }
}
