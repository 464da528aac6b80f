//! Array keys: read as serde's map keys, and remembered when they are the names of fields.

use std::cell::RefCell;

use serde_core::de::{Deserializer, IntoDeserializer, Visitor};
use serde_core::forward_to_deserialize_any;

use super::failure::{Failure, Outcome};
use crate::convert::{FromPhp, Scope};
use crate::engine::Php;
use crate::value::{Key, Str};

/// The names of fields that have been written, so that a list of structs shares its keys.
#[derive(Default)]
pub(super) struct KeyCache<'r>(RefCell<Vec<Option<(&'static str, Str<'r>)>>>);

impl<'r> KeyCache<'r> {
    const SIZE: usize = 64;

    #[inline]
    pub(super) fn get(&self, php: Php<'r>, name: &'static str) -> Str<'r> {
        let mut entries = self.0.borrow_mut();
        if entries.is_empty() {
            entries.resize(Self::SIZE, None);
        }
        match &mut entries[name.as_ptr().addr() % Self::SIZE] {
            Some((known, key)) if std::ptr::eq(*known, name) => key.clone(),
            entry => entry.insert((name, Str::new(php, name))).1.clone(),
        }
    }
}

/// A key is a string, as in JSON, unless an integer is asked for.
#[derive(Clone, Copy)]
pub(super) struct KeyReader<'a, 'r> {
    pub(super) key: Key<'a>,
    pub(super) scope: &'a Scope<'r>,
}

macro_rules! typed {
    ($($method:ident $visit:ident,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
            visitor.$visit(FromPhp::from_key(self.key, self.scope).map_err(|error| error.in_key(self.key))?)
        }
    )*};
}

impl<'a> Deserializer<'a> for KeyReader<'a, '_> {
    type Error = Failure;

    #[inline]
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        match (self.key.as_str(), self.key.as_bytes()) {
            (Some(text), _) => visitor.visit_borrowed_str(text),
            (None, Some(bytes)) => {
                visitor.visit_borrowed_bytes(bytes).map_err(|Failure(error)| Failure(error.in_key(self.key)))
            }
            (None, None) => self.deserialize_str(visitor),
        }
    }

    #[inline]
    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_borrowed_str(
            FromPhp::from_key(self.key, self.scope).map_err(|error| error.in_key(self.key))?,
        )
    }

    typed! {
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32,
        deserialize_i64 visit_i64, deserialize_i128 visit_i128, deserialize_u8 visit_u8,
        deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_u128 visit_u128, deserialize_string visit_string,
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Outcome<V::Value> {
        let variant = <&str>::from_key(self.key, self.scope).map_err(Failure);
        let value = variant.and_then(|name| visitor.visit_enum(name.into_deserializer()));
        value.map_err(|failure| Failure(failure.0.in_key(self.key)))
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool f32 f64 char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
