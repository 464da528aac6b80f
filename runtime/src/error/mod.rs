//! Errors, and the two borders where they cross: from the engine into Rust, and back.

pub(crate) mod boundary;
mod complaint;
pub mod exceptions;
mod outbound;
pub(crate) mod panic;
mod throw;

use std::borrow::Cow;
use std::fmt;

use complaint::Complaint;
pub(crate) use outbound::reset_patience;

use crate::sys;
use crate::value::registry::Ticket;
use crate::value::{ClassRef, Named, Object, Value};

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
pub struct Error(Box<Repr>);

enum Repr {
    /// The script is ending. That is recorded in the engine, so losing this error changes nothing.
    Halt,
    Thrown(Thrown),
    New(New),
    Complaint(Complaint),
}

/// An exception object.
struct Thrown(Ticket);

impl Drop for Thrown {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// An exception that has no object yet.
struct New {
    class: ClassRef,
    message: Cow<'static, str>,
    code: i64,
    previous: Option<Error>,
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
        Self(Box::new(Repr::New(New { class, message: message.into(), code: 0, previous: None })))
    }

    /// Whether the script is ending, through `exit`, a fatal error or the destruction of its fiber.
    ///
    /// That goes on whatever becomes of this error, and every further call into PHP fails.
    pub fn is_halt(&self) -> bool {
        matches!(*self.0, Repr::Halt)
    }

    /// A plain `Error`, as the engine throws for misuse.
    #[cold]
    pub(crate) fn misuse(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new::<exceptions::Error>(message)
    }

    #[cold]
    pub(crate) fn halt() -> Self {
        Self(Box::new(Repr::Halt))
    }

    /// `exception` must be a `Throwable`.
    pub(crate) fn thrown(exception: Object<'_>) -> Self {
        Self(Box::new(Repr::Thrown(Thrown(Ticket::issue(exception.into())))))
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    #[cold]
    fn from(error: E) -> Self {
        from_chain(&error)
    }
}

fn from_chain(error: &dyn std::error::Error) -> Error {
    let (class, message) = (exceptions::Exception::CLASS, error.to_string().into());
    Error(Box::new(Repr::New(New { class, message, code: 0, previous: error.source().map(from_chain) })))
}

/// The message.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Repr::Halt => f.write_str("The script is ending"),
            Repr::Thrown(thrown) => {
                let message = crate::Php::with(|_| thrown.0.peek(message_of)).flatten();
                f.write_str(message.as_deref().unwrap_or(throw::STALE))
            }
            Repr::New(new) => f.write_str(&new.message),
            Repr::Complaint(complaint) => complaint.fmt(f),
        }
    }
}

/// Reads `$message` without running PHP code.
fn message_of(exception: &Value<'_>) -> String {
    // SAFETY: every Throwable extends Exception or Error, whose first property is the message.
    let message = unsafe {
        Value::read((&raw const (*exception.pointer::<sys::zend_object>()).properties_table).cast())
    };
    message.as_string().map(|text| String::from_utf8_lossy(text.as_bytes()).into_owned()).unwrap_or_default()
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = match &*self.0 {
            Repr::Halt => None,
            Repr::Thrown(thrown) => crate::Php::with(|_| {
                thrown.0.peek(|value| Some(value.as_object()?.class().name().into_owned())).flatten()
            })
            .flatten(),
            Repr::New(new) => Some(new.class.name().to_owned()),
            Repr::Complaint(complaint) => Some(complaint.class().name().to_owned()),
        };
        class.map_or(Ok(()), |class| write!(f, "{class}: "))?;
        fmt::Display::fmt(self, f)
    }
}
