//! Conversions between [`Error`] and Rust's other errors.

use std::error::Error as StdError;
use std::ops::Deref;
use std::{fmt, io, iter};

use linkme::distributed_slice;

use super::{Error, Parts};

/// The error types that say which exception they are, gathered by the linker.
#[distributed_slice]
pub static MAPPERS: [Option<Mapper>];

/// Turns one error type into exceptions, with no `previous`. Each function passes over other types.
#[derive(Clone, Copy)]
pub struct Mapper {
    /// For an error that is another's source.
    pub borrowed: fn(&(dyn StdError + 'static)) -> Option<Error>,
    /// For a type that does better when it can be moved.
    pub owned: Option<OwnedMapper>,
}

/// A type with `#[derive(Throws)]`.
pub trait Throws {
    /// The exception, with no `previous`.
    fn exception(error: &Self) -> Error;
}

impl Mapper {
    /// Makes `?` throw what `T` says.
    pub const fn of<T: Throws + StdError + 'static>() -> Self {
        Self { borrowed: |error| error.downcast_ref().map(T::exception), owned: None }
    }
}

/// Widens a code of any integer type that fits.
pub fn exception_code(code: impl Into<i64>) -> i64 {
    code.into()
}

/// With method syntax this also reaches the errors that only dereference to one, such as `anyhow::Error`.
pub trait AsStdError {
    /// The same error.
    fn __howdah_as_error(&self) -> &(dyn StdError + 'static);
}

macro_rules! as_std_error {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<$($generics)*> AsStdError for $ty {
            fn __howdah_as_error(&self) -> &(dyn StdError + 'static) {
                self
            }
        }
    )*};
}

as_std_error! {
    [E: StdError + 'static] E;
    [] dyn StdError;
    [] dyn StdError + Send;
    [] dyn StdError + Send + Sync;
}

/// Converts an error, or gives it back.
pub type OwnedMapper = fn(Box<dyn StdError>) -> Result<Error, Box<dyn StdError>>;

/// Where a chain of sources is cut, since one can be a loop.
const MAX_SOURCES: usize = 256;

/// An [`Error`] as a standard error.
///
/// `io::Error`, anyhow and `#[error(transparent)]` hide what they wrap, but show its source. So the source is
/// the exception once more, and whatever has that as its source stands for the exception.
#[derive(Clone)]
pub(super) struct Carrier {
    pub(super) parts: Parts,
}

impl StdError for Parts {}

impl StdError for Carrier {
    #[inline]
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(&self.parts)
    }
}

impl fmt::Display for Carrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.parts, f)
    }
}

impl fmt::Debug for Carrier {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.parts, f)
    }
}

/// Lets an `Error` be the `#[source]` or `#[from]` field of a thiserror type.
impl Deref for Error {
    type Target = dyn StdError + Send + Sync;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl From<Error> for Box<dyn StdError + Send + Sync> {
    #[inline]
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

#[cfg(feature = "anyhow")]
impl From<Error> for anyhow::Error {
    fn from(error: Error) -> Self {
        Self::new(*error.0)
    }
}

impl<E: StdError + 'static> From<E> for Error {
    #[cold]
    fn from(error: E) -> Self {
        Self::from_boxed(Box::new(error))
    }
}

impl Error {
    /// What `?` does, for a boxed error. Rust's coherence rules allow no `From` for it.
    #[cold]
    #[inline]
    pub fn from_boxed(error: Box<dyn StdError>) -> Self {
        let mut error = match error.downcast::<io::Error>() {
            Ok(wrapper) if wrapper.get_ref().is_some() => {
                return Self::from_boxed(wrapper.into_inner().expect("it wraps an error"));
            }
            Ok(plain) => plain,
            Err(other) => other,
        };
        if let Some(carried) = carried(&*error) {
            return carried;
        }
        let previous = error.source().and_then(from_chain);
        for convert in MAPPERS.iter().flatten().filter_map(|mapper| mapper.owned) {
            match convert(error) {
                Ok(converted) => return previous.into_iter().fold(converted, Self::with_previous),
                Err(other) => error = other,
            }
        }
        previous.into_iter().fold(from_link(&*error), Self::with_previous)
    }

    /// Whether `error` was made from an `Error`.
    #[cfg(feature = "streams")]
    pub(crate) fn is_carried_by(error: &io::Error) -> bool {
        carried(error).is_some()
    }

    /// What `?` does, for an `anyhow::Error`. Each context becomes an exception of its own.
    #[cfg(feature = "anyhow")]
    #[cold]
    pub fn from_anyhow(error: anyhow::Error) -> Self {
        Self::from_boxed(error.reallocate_into_boxed_dyn_error_without_backtrace())
    }
}

/// The exception that `error` merely wraps.
#[inline]
fn carried(error: &(dyn StdError + 'static)) -> Option<Error> {
    let parts = error.source()?.downcast_ref::<Parts>()?.clone();
    Some(Error(Box::new(Carrier { parts })))
}

#[inline]
fn from_chain(first: &(dyn StdError + 'static)) -> Option<Error> {
    let chain = iter::successors(Some(first), |&link| link.source()).take_while(|link| !link.is::<Parts>());
    let links: Vec<Error> =
        chain.take(MAX_SOURCES).map(|link| carried(link).unwrap_or_else(|| from_link(link))).collect();
    links.into_iter().rev().reduce(|previous, link| link.with_previous(previous))
}

/// One error of a chain, without its sources.
#[inline]
pub fn from_link(error: &(dyn StdError + 'static)) -> Error {
    if let Some(inner) = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        return from_link(inner);
    }
    let mapped = MAPPERS.iter().flatten().find_map(|mapper| (mapper.borrowed)(error));
    mapped.unwrap_or_else(|| Error::msg(error.to_string()))
}

/// What an exported function returned. `settle` converts the errors for which `From` cannot be implemented.
pub struct Returned<T>(pub T);

/// The `settle` of every other type, which Rust picks when there is no inherent one.
pub trait Settled<T> {
    /// The result as it is.
    fn settle(self) -> T;
}

impl<T> Settled<T> for Returned<T> {
    #[inline(always)]
    fn settle(self) -> T {
        self.0
    }
}

macro_rules! settle {
    ($($(#[$cfg:meta])* $ty:ty => $convert:expr;)*) => {$(
        $(#[$cfg])*
        impl<T> Returned<Result<T, $ty>> {
            /// The result, with its error converted.
            #[inline(always)]
            pub fn settle(self) -> Result<T, Error> {
                self.0.map_err($convert)
            }
        }
    )*};
}

settle! {
    String => Error::msg;
    &str => |text| Error::msg(text.to_owned());
    Box<dyn StdError> => Error::from_boxed;
    Box<dyn StdError + Send> => |error| Error::from_boxed(error);
    Box<dyn StdError + Send + Sync> => |error| Error::from_boxed(error);
    #[cfg(feature = "anyhow")]
    anyhow::Error => Error::from_anyhow;
}
