//! The traits that let a struct with [`Prop`] fields derive its own. Each goes by the property's value.

use std::cmp::Ordering;

use crate::class::{Prop, PropType};

/// The copy carries the present value, or none if the property has none. It belongs to no object.
impl<T: PropType> Clone for Prop<T> {
    fn clone(&self) -> Self {
        self.get().map_or_else(|_| Self::default(), Self::from)
    }
}

/// Two properties that have no value are equal.
impl<T: PropType + PartialEq> PartialEq for Prop<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get().ok() == other.get().ok()
    }
}

impl<T: PropType + Eq> Eq for Prop<T> {}

/// A property that has no value comes first.
impl<T: PropType + PartialOrd> PartialOrd for Prop<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.get().ok().partial_cmp(&other.get().ok())
    }
}

impl<T: PropType + Ord> Ord for Prop<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get().ok().cmp(&other.get().ok())
    }
}
