//! From serde's types to PHP values.

use std::fmt::{Display, Write};

use serde_core::ser::{self, Error as _, Serialize, Serializer};

use super::failure::{Failure, Outcome};
use super::keys::KeyCache;
use crate::convert::{Depth, IntoPhp};
use crate::engine::Php;
use crate::value::array::{ListBuilder, cautious};
use crate::value::{Array, Str, StrBuf, Value};

#[derive(Clone, Copy)]
pub(super) struct Writer<'k, 'r> {
    pub(super) php: Php<'r>,
    pub(super) depth: Depth,
    pub(super) keys: &'k KeyCache<'r>,
}

impl<'k, 'r> Writer<'k, 'r> {
    #[inline]
    fn inside(self) -> Outcome<Self> {
        Ok(Self { depth: self.depth.inside(self.php)?, ..self })
    }

    /// The key for a field or a variant of an array whose elements this writes.
    #[inline]
    fn key(self, name: &'static str) -> Str<'r> {
        // The outermost array is made once, so there is nothing to share.
        if self.depth.get() > 1 { self.keys.get(self.php, name) } else { Str::new(self.php, name) }
    }

    #[inline]
    fn list(self, len: usize) -> Outcome<ListWriter<'k, 'r>> {
        let writer = self.inside()?;
        Ok(ListWriter { writer, list: ListBuilder::with_capacity(self.php, cautious(self.php, len)) })
    }

    #[inline]
    fn map(self, len: usize) -> Outcome<MapWriter<'k, 'r>> {
        let writer = self.inside()?;
        Ok(MapWriter { writer, array: Array::with_capacity(self.php, cautious(self.php, len)), key: None })
    }

    fn variant<C>(
        self,
        name: &'static str,
        open: impl FnOnce(Self) -> Outcome<C>,
    ) -> Outcome<Variant<'k, 'r, C>> {
        let outer = self.map(1)?;
        Ok(Variant { content: open(outer.writer)?, outer, name })
    }
}

macro_rules! plain {
    ($($method:ident $ty:ty,)*) => {$(
        #[inline]
        fn $method(self, value: $ty) -> Outcome<Value<'r>> {
            Ok(value.into_php(self.php)?)
        }
    )*};
}

impl<'k, 'r> Serializer for Writer<'k, 'r> {
    type Ok = Value<'r>;
    type Error = Failure;
    type SerializeSeq = ListWriter<'k, 'r>;
    type SerializeTuple = ListWriter<'k, 'r>;
    type SerializeTupleStruct = ListWriter<'k, 'r>;
    type SerializeTupleVariant = Variant<'k, 'r, ListWriter<'k, 'r>>;
    type SerializeMap = MapWriter<'k, 'r>;
    type SerializeStruct = MapWriter<'k, 'r>;
    type SerializeStructVariant = Variant<'k, 'r, MapWriter<'k, 'r>>;

    plain! {
        serialize_bool bool, serialize_char char, serialize_str &str, serialize_bytes &[u8],
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
        serialize_f32 f32, serialize_f64 f64,
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Outcome<Value<'r>> {
        let mut text = StrBuf::new(self.php);
        write!(text, "{value}").map_err(Failure::custom)?;
        Ok(text.finish().into())
    }

    #[inline]
    fn serialize_none(self) -> Outcome<Value<'r>> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome<Value<'r>> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_unit(self) -> Outcome<Value<'r>> {
        Ok(Value::null(self.php))
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome<Value<'r>> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Outcome<Value<'r>> {
        Ok(self.key(variant).into())
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome<Value<'r>> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Outcome<Value<'r>> {
        let mut outer = self.map(1)?;
        outer.field(variant, |writer| value.serialize(writer))?;
        Ok(outer.array.into())
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Outcome<ListWriter<'k, 'r>> {
        self.list(len.unwrap_or(0))
    }

    fn serialize_tuple(self, len: usize) -> Outcome<ListWriter<'k, 'r>> {
        self.list(len)
    }

    fn serialize_tuple_struct(self, _: &str, len: usize) -> Outcome<ListWriter<'k, 'r>> {
        self.list(len)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Outcome<Self::SerializeTupleVariant> {
        self.variant(variant, |writer| writer.list(len))
    }

    #[inline]
    fn serialize_map(self, len: Option<usize>) -> Outcome<MapWriter<'k, 'r>> {
        self.map(len.unwrap_or(0))
    }

    #[inline]
    fn serialize_struct(self, _: &str, len: usize) -> Outcome<MapWriter<'k, 'r>> {
        self.map(len)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Outcome<Self::SerializeStructVariant> {
        self.variant(variant, |writer| writer.map(len))
    }
}

pub(super) struct ListWriter<'k, 'r> {
    writer: Writer<'k, 'r>,
    list: ListBuilder<'r>,
}

macro_rules! lists {
    ($($trait:ident $method:ident,)*) => {$(
        impl<'r> ser::$trait for ListWriter<'_, 'r> {
            type Ok = Value<'r>;
            type Error = Failure;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Outcome<()> {
                let index = self.list.len();
                self.list.push(item.serialize(self.writer).map_err(move |failure| failure.at(index))?);
                Ok(())
            }

            #[inline]
            fn end(self) -> Outcome<Value<'r>> {
                Ok(self.list.finish().into())
            }
        }
    )*};
}

lists!(SerializeSeq serialize_element, SerializeTuple serialize_element, SerializeTupleStruct serialize_field,);

pub(super) struct MapWriter<'k, 'r> {
    writer: Writer<'k, 'r>,
    array: Array<'r>,
    key: Option<Value<'r>>,
}

impl<'k, 'r> MapWriter<'k, 'r> {
    #[inline]
    fn entry(
        &mut self,
        key: Value<'r>,
        write: impl FnOnce(Writer<'k, 'r>) -> Outcome<Value<'r>>,
    ) -> Outcome<()> {
        Ok(self.array.add_entry(&key, || write(self.writer).map_err(|failure| failure.0))?)
    }

    #[inline]
    fn field(
        &mut self,
        name: &'static str,
        write: impl FnOnce(Writer<'k, 'r>) -> Outcome<Value<'r>>,
    ) -> Outcome<()> {
        self.entry(self.writer.key(name).into(), write)
    }
}

impl<'r> ser::SerializeMap for MapWriter<'_, 'r> {
    type Ok = Value<'r>;
    type Error = Failure;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        self.key = Some(key.serialize(self.writer)?);
        Ok(())
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        let key = self.key.take().expect("a key is written before its value");
        self.entry(key, |writer| value.serialize(writer))
    }

    #[inline]
    fn end(self) -> Outcome<Value<'r>> {
        Ok(self.array.into())
    }
}

impl<'r> ser::SerializeStruct for MapWriter<'_, 'r> {
    type Ok = Value<'r>;
    type Error = Failure;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Outcome<()> {
        self.field(name, |writer| value.serialize(writer))
    }

    #[inline]
    fn end(self) -> Outcome<Value<'r>> {
        Ok(self.array.into())
    }
}

/// `[$name => $content]`.
pub(super) struct Variant<'k, 'r, C> {
    outer: MapWriter<'k, 'r>,
    name: &'static str,
    content: C,
}

macro_rules! variants {
    ($($trait:ident($($name:ident)?): $content:ident as $inner:ident;)*) => {$(
        impl<'k, 'r> ser::$trait for Variant<'k, 'r, $content<'k, 'r>> {
            type Ok = Value<'r>;
            type Error = Failure;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Outcome<()> {
                ser::$inner::serialize_field(&mut self.content, $($name,)? value).map_err(|failure| failure.at(self.name))
            }

            fn end(mut self) -> Outcome<Value<'r>> {
                self.outer.field(self.name, |_| ser::$inner::end(self.content))?;
                Ok(self.outer.array.into())
            }
        }
    )*};
}

variants! {
    SerializeTupleVariant(): ListWriter as SerializeTupleStruct;
    SerializeStructVariant(name): MapWriter as SerializeStruct;
}
