//! Converts serde's types straight to and from PHP values.

mod de;
mod failure;
mod keys;
mod ser;
mod values;

use std::ops::{Deref, DerefMut};

use serde_core::de::DeserializeOwned;
use serde_core::{Deserialize, Serialize};

use super::{Depth, FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::Result;
use crate::value::{Type, Value};

/// Makes any serde type a parameter or a result. PHP sees `mixed`.
///
/// ```no_run
/// use std::collections::BTreeMap;
/// use howdah::Serde;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn sorted(Serde(scores): Serde<BTreeMap<String, f64>>) -> Serde<BTreeMap<String, f64>> {
///     Serde(scores)
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serde<T>(pub T);

/// Serializes `value` as a PHP value.
pub fn to_value<'r, T: Serialize + ?Sized>(php: Php<'r>, value: &T) -> Result<Value<'r>> {
    Serde(value).into_php(php)
}

/// Deserializes a PHP value. Nothing is coerced, except that an `int` is accepted as a `float`.
pub fn from_value<T: DeserializeOwned>(value: &Value<'_>) -> Result<T> {
    value.to::<Serde<T>>().map(|serde| serde.0)
}

impl<'a, 'r, T: Deserialize<'a>> FromPhp<'a, 'r> for Serde<T> {
    const TYPE: Type = Type::MIXED;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        T::deserialize(de::Reader { value, scope }).map(Self).map_err(|failure| failure.0)
    }
}

impl<'r, T: Serialize> IntoPhp<'r> for Serde<T> {
    const TYPE: Type = Type::MIXED;

    nested!(|this, php, depth| {
        this.0
            .serialize(ser::Writer { php, depth, keys: &keys::KeyCache::default() })
            .map_err(|failure| failure.0)
    });
}

impl<T> Deref for Serde<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Serde<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
