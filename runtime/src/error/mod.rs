//! Errors, and the two borders where they cross: from the engine into Rust, and back.

pub(crate) mod boundary;
mod complaint;
mod diagnostics;
pub mod exceptions;
pub(crate) mod foreign;
mod inspect;
mod outbound;
pub(crate) mod panic;
mod rarely;
mod shortcut;
pub(crate) mod throw;

use std::borrow::Cow;
use std::sync::Arc;

use complaint::Complaint;
pub use diagnostics::Level;
use foreign::Carrier;
pub(crate) use outbound::{has_refused, reset_patience};
pub(crate) use rarely::rarely;

use crate::value::registry::Ticket;
use crate::value::{ClassRef, Named, Object};

/// The result of anything that can throw in PHP.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An exception: one to throw, or one that PHP code threw.
///
/// Returning it from an exported function throws it. `?` converts any [`std::error::Error`] to an `Exception`,
/// with its sources as `previous`.
///
/// ```no_run
/// use howdah::exceptions::ValueError;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn port(text: &str) -> Result<u16> {
///     match text.parse()? {
///         0 => Err(Error::new::<ValueError>("port 0 is reserved")),
///         port => Ok(port),
///     }
/// }
/// ```
#[repr(transparent)]
#[derive(Clone)]
pub struct Error(Box<Carrier>);

/// An exception, and what is still to be written to its object.
#[derive(Clone)]
struct Parts {
    repr: Repr,
    code: Option<i64>,
    previous: Option<Error>,
    edit: Option<Edit>,
}

type Edit = Arc<dyn for<'r> Fn(&Object<'r>) -> Result<()> + Send + Sync>;

#[derive(Clone)]
enum Repr {
    /// The script is ending. That is recorded in the engine, so losing this error changes nothing.
    Halt,
    Thrown(Thrown),
    /// An exception that has no object yet.
    New {
        class: ClassRef,
        message: Cow<'static, [u8]>,
    },
    Complaint(Complaint),
}

/// An exception object.
struct Thrown(Ticket);

impl Clone for Thrown {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl Drop for Thrown {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Error {
    /// An exception of class `C`.
    pub fn new<C: Named>(message: impl Into<Cow<'static, str>>) -> Self {
        Self::of_class(C::CLASS, message)
    }

    /// A plain `Exception`.
    pub fn msg(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new::<exceptions::Exception>(message)
    }

    /// An exception of the given class.
    pub fn of_class(class: ClassRef, message: impl Into<Cow<'static, str>>) -> Self {
        Self::of(Repr::New { class, message: into_bytes(message.into()) })
    }

    /// An exception of class `C`, with a message that need not be UTF-8.
    pub fn from_bytes<C: Named>(message: impl Into<Vec<u8>>) -> Self {
        Self::of(Repr::New { class: C::CLASS, message: message.into().into() })
    }

    /// Throws an object that exists already. One that is not a `Throwable` gives the `Error` that `throw` does.
    pub fn from_object(exception: Object<'_>) -> Self {
        if exception.is::<exceptions::Throwable>() {
            Self::thrown(exception)
        } else {
            Self::misuse("Cannot throw objects that do not implement Throwable")
        }
    }

    /// Sets what `getCode()` returns.
    #[must_use]
    pub fn with_code(mut self, code: i64) -> Self {
        self.0.parts.code = Some(code);
        self
    }

    /// Adds `previous` to the end of the chain that `getPrevious()` walks.
    #[must_use]
    pub fn with_previous(mut self, previous: impl Into<Error>) -> Self {
        let previous = previous.into();
        if previous.is_halt() {
            return previous;
        }
        let mut end = &mut self.0.parts.previous;
        while let Some(link) = end {
            end = &mut link.0.parts.previous;
        }
        *end = Some(previous);
        self
    }

    /// Whether the script is ending, through `exit`, a fatal error or the destruction of its fiber.
    ///
    /// That goes on whatever becomes of this error, and every further call into PHP fails.
    pub fn is_halt(&self) -> bool {
        matches!(self.0.parts.repr, Repr::Halt)
    }

    /// Whether this has an exception object already, as what PHP code throws has.
    pub(crate) fn is_thrown(&self) -> bool {
        matches!(self.0.parts.repr, Repr::Thrown(_))
    }

    /// Has `edit` run on the object, once there is one.
    pub(crate) fn with_edit(
        mut self,
        edit: impl for<'r> Fn(&Object<'r>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let earlier = self.0.parts.edit.take();
        self.0.parts.edit = Some(Arc::new(move |object| {
            earlier.as_ref().map_or(Ok(()), |earlier| earlier(object))?;
            edit(object)
        }));
        self
    }

    /// A plain `Error`, as the engine throws for misuse.
    #[cold]
    pub(crate) fn misuse(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new::<exceptions::Error>(message)
    }

    #[cold]
    pub(crate) fn halt() -> Self {
        Self::of(Repr::Halt)
    }

    /// `exception` must be a `Throwable`.
    pub(crate) fn thrown(exception: Object<'_>) -> Self {
        Self::of(Repr::Thrown(Thrown(Ticket::issue(exception.into()))))
    }

    fn of(repr: Repr) -> Self {
        Self(Box::new(Carrier { parts: Parts { repr, code: None, previous: None, edit: None } }))
    }
}

/// Unlinks the chain first, so that a long one needs no stack.
impl Drop for Parts {
    #[inline]
    fn drop(&mut self) {
        let mut next = self.previous.take();
        while let Some(mut link) = next {
            next = link.0.parts.previous.take();
        }
    }
}

fn into_bytes(text: Cow<'static, str>) -> Cow<'static, [u8]> {
    match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}
