//! Exception classes whose struct is thrown.

use std::error::Error as StdError;

use super::trace::Probe;
use super::{Instance, PhpClass};
use crate::engine::Php;
use crate::error::exceptions::Throwable;
use crate::error::foreign::Mapper;
use crate::error::throw::set_property;
use crate::error::{Error, Result};
use crate::literal;
use crate::value::{Object, Str};

impl Error {
    /// An exception made from the struct of its class. One that is a [`std::error::Error`] needs only `?`.
    pub fn from_struct<T: PhpClass>(php: Php<'_>, state: T, message: impl AsRef<[u8]>) -> Self {
        let made = Instance::<T>::new(php, state).and_then(|exception| {
            if exception.is::<Throwable>() {
                set_property(&exception, literal!("message"), Str::new(php, message.as_ref()).into())?;
            }
            Ok(Self::from_object(Object::clone(&exception)))
        });
        made.unwrap_or_else(|failure| failure)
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
    let made = state.and_then(|state| Php::with(|php| Error::from_struct(php, state, &message)));
    match made.unwrap_or_else(|| Error::new::<T>(message)) {
        error if code != 0 && error.is::<T>() => error.with_code(code),
        error => error,
    }
}
