//! `serialize()` and `json_encode()` through serde.
//!
//! The serialized form is a list: the state of each layer that has any, the oldest first, and then the properties.

use serde_core::de::DeserializeOwned;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use super::clone::construct_state;
use super::serialize::Codec;
use super::{Behaviours, any_layer, layers};
use crate::class::{Instance, PhpClass, Prop, PropType, StateRef};
use crate::convert::serde::{from_value, to_value};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Array, Value};

impl Behaviours {
    /// `Serialize` and `Deserialize`.
    pub const fn serialized<T: PhpClass + Serialize + DeserializeOwned>(mut self) -> Self {
        assert!(
            !any_layer!(T::Base, |layer| layer.has_state && layer.own.codec.is_none()),
            "the state of a parent would be lost: list `Serialize` and `Deserialize` in the parent's `traits` too"
        );
        self.codec = Some(Codec {
            // SAFETY: it is given instances of `T`.
            save: |object| to_value(object.php(), &*unsafe { StateRef::<T>::new(object) }?),
            // SAFETY: as above.
            load: |object, saved| unsafe { construct_state(from_value::<T>(saved)?, object) },
        });
        self
    }
}

fn codecs<T: PhpClass>() -> Vec<Codec> {
    let mut codecs: Vec<_> =
        layers::<T>().filter(|layer| layer.has_state).filter_map(|layer| layer.own.codec).collect();
    codecs.reverse();
    codecs
}

/// `__serialize`.
pub fn serialize<'r, T: PhpClass>(this: &Instance<'r, T>) -> Result<Array<'r>> {
    // SAFETY: the object is an instance of each layer.
    let states = codecs::<T>().into_iter().map(|codec| unsafe { (codec.save)(this) });
    Array::list(this.php(), states.chain([Ok(this.saved_properties().into())]))
}

/// `__unserialize`.
pub fn unserialize<'r, T: PhpClass>(this: &Instance<'r, T>, data: &Array<'r>) -> Result<()> {
    let invalid = |cause: &dyn std::fmt::Display| {
        Error::msg(format!("Invalid serialization data for {:?} object: {cause}", this.class()))
    };
    let codecs = codecs::<T>();
    let parts: Option<Vec<_>> = (0..=codecs.len() as i64).map(|index| data.get(index)).collect();
    let parts = parts.filter(|parts| parts.len() == data.len());
    let parts =
        parts.ok_or_else(|| invalid(&format_args!("expected a list of {} elements", codecs.len() + 1)))?;
    let properties =
        parts[codecs.len()].as_array().ok_or_else(|| invalid(&"the last element must be an array"))?;
    for (codec, saved) in codecs.iter().zip(&parts) {
        // SAFETY: the object is an instance of each layer.
        unsafe { (codec.load)(this, saved) }
            .map_err(|error| if error.is_halt() { error } else { invalid(&error.about("the state")) })?;
    }
    this.restore_properties(properties, |_| true)
}

/// `jsonSerialize`.
pub fn json_serialize<'r>(php: Php<'r>, state: &impl Serialize) -> Result<Value<'r>> {
    to_value(php, state)
}

/// The property's value, or none if it has none.
impl<T: PropType + Serialize> Serialize for Prop<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.present().map_err(serde_core::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Prop<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<T>::deserialize(deserializer)?.map_or_else(Self::default, Self::from))
    }
}
