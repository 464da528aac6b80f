//! The traits that let a struct with [`Prop`] fields derive its own. Each goes by the property's value.

use std::cmp::Ordering;
use std::fmt;

use crate::class::prop::DETACHED;
use crate::class::{Prop, PropType};
use crate::engine::Php;
use crate::error::{Error, Result};

impl<T: PropType> Prop<T> {
    /// The value, if there is one. These traits cannot pass on what a hook or `__get` throws, so that is also
    /// left to be thrown when Rust returns to PHP.
    pub(super) fn present(&self) -> Result<Option<T>> {
        self.get().map(Some).or_else(|error| {
            let message = error.message();
            if message == DETACHED.as_bytes()
                || message.ends_with(b"must not be accessed before initialization")
            {
                return Ok(None);
            }
            if error.is_thrown() {
                leave_pending(error.clone());
            }
            Err(error)
        })
    }

    /// A value that does not convert cannot be compared or displayed either.
    fn reported(&self) -> Option<Option<T>> {
        let report = |error: Error| {
            if !error.is_thrown() {
                leave_pending(error);
            }
        };
        self.present().map_err(report).ok()
    }

    /// Both values, unless reading either fails.
    fn pair(&self, other: &Self) -> Option<(Option<T>, Option<T>)> {
        Some((self.reported()?, other.reported()?))
    }
}

#[inline]
fn leave_pending(error: Error) {
    Php::with(|php| error.throw(php));
}

/// The copy carries the present value, or none if the property has none. It belongs to no object.
///
/// If the value does not convert, the error waits until the copy is used, since PHP's `clone` never uses it.
impl<T: PropType> Clone for Prop<T> {
    fn clone(&self) -> Self {
        match self.present() {
            Ok(Some(value)) => value.into(),
            Err(error) if !error.is_thrown() => Self::spoiled(),
            _ => Self::default(),
        }
    }
}

/// Two properties that have no value are equal. One that cannot be read is equal to none.
impl<T: PropType + PartialEq> PartialEq for Prop<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pair(other).is_some_and(|(left, right)| left == right)
    }
}

impl<T: PropType + Eq> Eq for Prop<T> {}

/// A property that has no value comes first.
impl<T: PropType + PartialOrd> PartialOrd for Prop<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.pair(other).and_then(|(left, right)| left.partial_cmp(&right))
    }
}

impl<T: PropType + Ord> Ord for Prop<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.reported().cmp(&other.reported())
    }
}

/// The value, or nothing if there is none. This lets the message of an exception quote its properties.
impl<T: PropType + fmt::Display> fmt::Display for Prop<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reported().flatten().map_or(Ok(()), |value| value.fmt(f))
    }
}

/// A value that does not convert is no error here, so that `var_dump` can show it.
impl<T: PropType + fmt::Debug> fmt::Debug for Prop<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.present() {
            Ok(value) => value.map_or(Ok(()), |value| value.fmt(f)),
            Err(_) => f.write_str("<unreadable>"),
        }
    }
}
