//! The accessor of a static property.

use std::marker::PhantomData;

use super::def::PropDef;
use super::place::Place;
use super::prop::PropType;
use crate::engine::Php;
use crate::error::Result;

/// A static property. A field with `#[php_prop(static)]` leaves its struct and becomes a function that returns this.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_class]
/// struct Ids {
///     #[php_prop(private, static, default = 0)]
///     last: Prop<i64>,
/// }
///
/// #[php_impl]
/// impl Ids {
///     fn next(php: Php<'_>) -> Result<i64> {
///         Self::last(php).update(|last| last + 1)?;
///         Self::last(php).get()
///     }
/// }
/// ```
pub struct StaticProp<'r, T>(Place<'r>, PhantomData<fn(T) -> T>);

impl<'r, T: PropType> StaticProp<'r, T> {
    /// # Safety
    /// `def` is a static property of type `T`.
    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn new(php: Php<'r>, def: &'static PropDef) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { Place::new(php, def, std::ptr::null_mut()) }, PhantomData)
    }

    /// Reads the property.
    #[inline(always)]
    pub fn get(&self) -> Result<T> {
        self.0.get()
    }

    /// Writes the property.
    #[inline(always)]
    pub fn set(&self, value: T) -> Result<()> {
        self.0.set(value)
    }

    /// Reads the property, and writes what `change` makes of it.
    #[inline(always)]
    pub fn update(&self, change: impl FnOnce(T) -> T) -> Result<()> {
        self.set(change(self.get()?))
    }
}
