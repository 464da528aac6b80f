//! Serde's traits for Howdah's own types, so that any format can write them.

use std::fmt;

use serde_core::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde_core::ser::{Error as _, Serialize, Serializer};

use super::de::not_data;
use crate::convert::{Bytes, Scope};
use crate::value::{Array, Kind, Str, Value};

/// Data only: an object or a resource is an error. A string that is not UTF-8 is written as bytes.
impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Limited(self, &Scope::new(self.php())).serialize(serializer)
    }
}

/// A list is a sequence, and any other array a map.
impl Serialize for Array<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::from(self.clone()).serialize(serializer)
    }
}

impl Serialize for Str<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_str() {
            Some(text) => serializer.serialize_str(text),
            None => serializer.serialize_bytes(self),
        }
    }
}

/// A value, written within the limits on nesting that the scope keeps.
struct Limited<'a, 'r, V>(V, &'a Scope<'r>);

impl<'r, V: std::ops::Deref<Target = Value<'r>>> Serialize for Limited<'_, 'r, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let scope = self.1;
        match self.0.kind() {
            Kind::Null => serializer.serialize_unit(),
            Kind::Bool(truth) => serializer.serialize_bool(truth),
            Kind::Int(number) => serializer.serialize_i64(number),
            Kind::Float(number) => serializer.serialize_f64(number),
            Kind::String(string) => string.serialize(serializer),
            Kind::Array(array) => {
                let _level = scope.enter(array).map_err(S::Error::custom)?;
                if array.is_list() {
                    return serializer.collect_seq(array.values().map(|value| Limited(value, scope)));
                }
                let entries =
                    array.iter().map(|(key, value)| (key.to_value(array.php()), Limited(value, scope)));
                serializer.collect_map(entries)
            }
            Kind::Object(_) | Kind::Resource(_) => Err(S::Error::custom(not_data(&self.0))),
        }
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(BytesVisitor)
    }
}

struct BytesVisitor;

impl<'de> Visitor<'de> for BytesVisitor {
    type Value = Bytes;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of bytes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Bytes, E> {
        Ok(text.into())
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Bytes, E> {
        Ok(bytes.into())
    }

    /// Formats that have no bytes write a list of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Bytes, A::Error> {
        std::iter::from_fn(|| items.next_element::<u8>().transpose()).collect::<Result<_, _>>().map(Bytes)
    }
}
