//! From PHP values to serde's types.

use serde_core::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::failure::{Failure, Outcome};
use super::keys::KeyReader;
use crate::convert::element::{array_of, follow};
use crate::convert::sequence::wrong_length;
use crate::convert::{FromPhp, Scope};
use crate::error::Error;
use crate::error::exceptions::TypeError;
use crate::sys;
use crate::value::array::{Slot, Slots};
use crate::value::{Array, Key, Kind, Named, Type, Value};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a, 'r> {
    pub(super) value: &'a Value<'r>,
    pub(super) scope: &'a Scope<'r>,
}

impl<'a, 'r> Reader<'a, 'r> {
    fn expect_null(self) -> Outcome<()> {
        if self.value.is_null() { Ok(()) } else { Err(Error::wrong_type(&Type::NULL, self.value).into()) }
    }

    /// Lets `visit` walk the array, and refuses what it leaves unread.
    #[inline]
    fn walk<T>(self, visit: impl FnOnce(&mut Entries<'a, 'r>) -> Outcome<T>) -> Outcome<T> {
        let array = array_of(self.value)?;
        let _level = self.scope.enter(array)?;
        let (slots, remaining) = (array.slots(), array.len());
        let mut entries = Entries { array, slots, remaining, current: None, scope: self.scope };
        let result = visit(&mut entries);
        if entries.remaining > 0 && result.is_ok() {
            return Err(wrong_length(array.len() - entries.remaining, array.len(), false).into());
        }
        result
    }
}

#[cold]
pub(super) fn not_data(value: &Value<'_>) -> Error {
    let requirement =
        format!("must be of type array|string|int|float|bool|null, {} given", value.type_name());
    Error::unmet(TypeError::CLASS, requirement)
}

macro_rules! typed {
    ($($method:ident $visit:ident,)*) => {$(
        #[inline]
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
            visitor.$visit(FromPhp::from_php(self.value, self.scope)?)
        }
    )*};
}

impl<'a> Deserializer<'a> for Reader<'a, '_> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        match self.value.kind() {
            Kind::Null => visitor.visit_unit(),
            Kind::Bool(truth) => visitor.visit_bool(truth),
            Kind::Int(number) => visitor.visit_i64(number),
            Kind::Float(number) => visitor.visit_f64(number),
            Kind::String(string) => match string.to_str() {
                Some(text) => visitor.visit_borrowed_str(text),
                None => visitor.visit_borrowed_bytes(string.as_bytes()),
            },
            Kind::Array(array) if array.is_list() => self.deserialize_seq(visitor),
            Kind::Array(_) => self.deserialize_map(visitor),
            Kind::Object(_) | Kind::Resource(_) => Err(not_data(self.value).into()),
        }
    }

    typed! {
        deserialize_bool visit_bool, deserialize_char visit_char,
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32,
        deserialize_i64 visit_i64, deserialize_i128 visit_i128, deserialize_u8 visit_u8,
        deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_u128 visit_u128, deserialize_f32 visit_f32, deserialize_f64 visit_f64,
        deserialize_str visit_borrowed_str, deserialize_string visit_borrowed_str,
        deserialize_bytes visit_borrowed_bytes, deserialize_byte_buf visit_borrowed_bytes,
    }

    #[inline]
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.expect_null().and_then(|()| visitor.visit_unit())
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        self.deserialize_unit(visitor)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    #[inline]
    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.walk(|entries| visitor.visit_seq(entries))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, len: usize, visitor: V) -> Outcome<V::Value> {
        match array_of(self.value)? {
            array if array.len() != len => Err(wrong_length(len, array.len(), false).into()),
            array if !array.is_list() => Err(Error::wrong_value("must be a list").into()),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &str, len: usize, visitor: V) -> Outcome<V::Value> {
        self.deserialize_tuple(len, visitor)
    }

    #[inline]
    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.walk(|entries| visitor.visit_map(entries))
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Outcome<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Outcome<V::Value> {
        match self.value.kind() {
            Kind::String(_) => {
                visitor.visit_enum(<&str>::from_php(self.value, self.scope)?.into_deserializer())
            }
            Kind::Array(array) if array.len() != 1 => Err(wrong_length(1, array.len(), false).into()),
            Kind::Array(_) => self.walk(|entries| visitor.visit_enum(entries)),
            _ => Err(Error::wrong_type(&Type::union(&[Type::ARRAY, Type::STRING]), self.value).into()),
        }
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.deserialize_str(visitor)
    }

    #[inline]
    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_unit()
    }
}

/// Walks an array as a sequence, a map or the one entry of an enum.
struct Entries<'a, 'r> {
    array: &'a Array<'r>,
    slots: Slots<'a, 'r>,
    remaining: usize,
    current: Option<Slot<'a, 'r>>,
    scope: &'a Scope<'r>,
}

impl<'a, 'r> Entries<'a, 'r> {
    #[inline]
    fn advance(&mut self) -> bool {
        self.current = self.slots.find(|slot| !slot.is_hole());
        self.remaining = self.remaining.saturating_sub(1);
        self.current.is_some()
    }

    #[inline]
    fn slot(&self) -> Slot<'a, 'r> {
        self.current.expect("a key is read before its value")
    }

    #[inline]
    fn key(&self) -> Key<'a> {
        // SAFETY: the current slot holds an element of the array.
        unsafe { self.array.key_of(self.slot()) }
    }

    #[inline]
    fn read<T>(&self, read: impl FnOnce(Reader<'a, 'r>) -> Outcome<T>) -> Outcome<T> {
        let value = self.slot().matching(sys::MAY_BE_ANY).unwrap_or_else(|| follow(self.slot(), self.scope));
        read(Reader { value, scope: self.scope }).map_err(|failure| failure.at(self.key()))
    }
}

impl<'a> de::SeqAccess<'a> for Entries<'a, '_> {
    type Error = Failure;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        if self.advance() { self.read(|reader| seed.deserialize(reader)).map(Some) } else { Ok(None) }
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.remaining)
    }
}

impl<'a> de::MapAccess<'a> for Entries<'a, '_> {
    type Error = Failure;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        self.advance().then(|| seed.deserialize(KeyReader { key: self.key(), scope: self.scope })).transpose()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<S::Value> {
        self.read(|reader| seed.deserialize(reader))
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.remaining)
    }
}

impl<'a> de::EnumAccess<'a> for &mut Entries<'a, '_> {
    type Error = Failure;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        self.advance();
        let key = self.key();
        let variant = seed.deserialize(KeyReader { key, scope: self.scope });
        Ok((variant.map_err(|failure| failure.0.in_key(key))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for &mut Entries<'a, '_> {
    type Error = Failure;

    fn unit_variant(self) -> Outcome<()> {
        self.read(Reader::expect_null)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Outcome<S::Value> {
        self.read(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'a>>(self, len: usize, visitor: V) -> Outcome<V::Value> {
        self.read(|reader| reader.deserialize_tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Outcome<V::Value> {
        self.read(|reader| reader.deserialize_map(visitor))
    }
}
