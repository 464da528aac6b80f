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
    fn compared(&self) -> Option<T> {
        self.present().unwrap_or_else(|error| {
            if !error.is_thrown() {
                leave_pending(error);
            }
            None
        })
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

/// Two properties that have no value are equal.
impl<T: PropType + PartialEq> PartialEq for Prop<T> {
    fn eq(&self, other: &Self) -> bool {
        self.compared() == other.compared()
    }
}

impl<T: PropType + Eq> Eq for Prop<T> {}

/// A property that has no value comes first.
impl<T: PropType + PartialOrd> PartialOrd for Prop<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.compared().partial_cmp(&other.compared())
    }
}

impl<T: PropType + Ord> Ord for Prop<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compared().cmp(&other.compared())
    }
}
