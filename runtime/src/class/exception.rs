//! Exception classes whose struct is thrown.

use std::borrow::Cow;
use std::error::Error as StdError;

use super::construct::Constructs;
use super::trace::Probe;
use super::{Instance, Parent, PhpClass};
use crate::engine::Php;
use crate::error::exceptions::Throwable;
use crate::error::foreign::Mapper;
use crate::error::throw::set_property;
use crate::error::{Error, Result};
use crate::literal;
use crate::value::{Object, Str, Value};

impl Error {
    /// An exception made from the struct of its class. One that is a [`std::error::Error`] needs only `?`.
    pub fn from_struct<T: PhpClass>(php: Php<'_>, state: T, message: impl Into<Cow<'static, str>>) -> Self {
        let made = Instance::<T>::new(php, state).and_then(|exception| {
            Self::msg(message).describe(&exception)?;
            Ok(Self::thrown(Object::clone(&exception)))
        });
        made.unwrap_or_else(|failure| failure)
    }

    /// Gives `exception` the message, code and `previous` of this error.
    fn describe(self, exception: &Object<'_>) -> Result<()> {
        if !exception.is::<Throwable>() {
            return Err(Self::misuse(format!("{:?} is not an exception class", exception.class())));
        }
        let php = exception.php();
        set_property(exception, literal!("message"), Str::new(php, self.message()).into())?;
        if self.code() != 0 {
            set_property(exception, literal!("code"), Value::int(php, self.code()))?;
        }
        let linked = self.previous().into_iter().fold(Self::thrown(exception.clone()), Self::with_previous);
        linked.into_object(php).map(drop)
    }
}

/// In `(Self, Error)`, the error stands for `parent::__construct($message, $code, $previous)`.
#[diagnostic::do_not_recommend]
impl<P: Parent> Constructs<P> for Error {
    unsafe fn construct(self, object: &Object<'_>) -> Result<()> {
        self.describe(object)
    }
}

/// What `#[php_class]` knows of a class that has a parent, and so may be an exception.
pub trait Raised: PhpClass {
    /// `Clone::clone`, if there is one.
    const COPY: Option<fn(&Self) -> Self>;

    /// The `code` option.
    fn __howdah_code(&self) -> i64;
}

impl<T: Raised + StdError> Probe<T> {
    /// Makes `?` throw a `T` as its own class.
    pub const MAPPER: Option<Mapper> = Some(Mapper { borrowed: borrowed::<T>, owned: Some(owned::<T>) });
}

impl<T: Clone> Probe<T> {
    /// `Clone::clone`.
    pub const COPY: Option<fn(&T) -> T> = Some(T::clone);
}

/// The answers of a [`Probe`] for a type that lacks the trait.
pub trait Unraised<T> {
    /// It is not a standard error.
    const MAPPER: Option<Mapper> = None;
    /// It is not `Clone`.
    const COPY: Option<fn(&T) -> T> = None;
}

impl<T> Unraised<T> for Probe<T> {}

fn owned<T: Raised + StdError>(error: Box<dyn StdError>) -> Result<Error, Box<dyn StdError>> {
    if !error.is::<T>() || !is_exception::<T>() {
        return Err(error);
    }
    let state = *error.downcast::<T>()?;
    Ok(raise(state.to_string(), state.__howdah_code(), Some(state)))
}

fn borrowed<T: Raised + StdError>(error: &(dyn StdError + 'static)) -> Option<Error> {
    let state = error.downcast_ref::<T>().filter(|_| is_exception::<T>())?;
    Some(raise(state.to_string(), state.__howdah_code(), T::COPY.map(|copy| copy(state))))
}

fn is_exception<T: PhpClass>() -> bool {
    Php::with(|_| Error::new::<T>("").is::<Throwable>()).unwrap_or(true)
}

/// The struct need not be `Send`, so it goes into its object at once or not at all.
fn raise<T: PhpClass>(message: String, code: i64, state: Option<T>) -> Error {
    let made = state.and_then(|state| Php::with(|php| Error::from_struct(php, state, message.clone())));
    match made.unwrap_or_else(|| Error::new::<T>(message)) {
        error if code != 0 && error.is::<T>() => error.with_code(code),
        error => error,
    }
}
