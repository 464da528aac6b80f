//! The traits that let a struct with [`Prop`] fields derive its own. Each goes by the property's value.

use std::cmp::Ordering;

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

    /// A value that does not convert cannot be compared either.
    fn compared(&self) -> Option<Option<T>> {
        let report = |error: Error| {
            if !error.is_thrown() {
                leave_pending(error);
            }
        };
        self.present().map_err(report).ok()
    }

    /// Both values, unless reading either fails.
    fn pair(&self, other: &Self) -> Option<(Option<T>, Option<T>)> {
        Some((self.compared()?, other.compared()?))
    }
}

fn leave_pending(error: Error) {
    Php::with(|php| error.throw(php));
}

/// The copy carries the present value, or none if the property has none. It belongs to no object.
impl<T: PropType> Clone for Prop<T> {
    fn clone(&self) -> Self {
        self.present().ok().flatten().map_or_else(Self::default, Self::from)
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
        self.compared().cmp(&other.compared())
    }
}
