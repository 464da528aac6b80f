//! Arrays with fixed keys: tuples, and the structs of `#[derive(FromPhp, IntoPhp)]`.

use super::element::{array_of, missing, read, unexpected};
use super::nesting::Level;
use super::sequence::wrong_length;
use super::{Depth, FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::array::{Field, ListBuilder};
use crate::value::{Array, Key, Type, Value};

/// An array whose elements are being read by their keys.
#[doc(hidden)]
pub struct Record<'a, 'r> {
    array: &'a Array<'r>,
    scope: &'a Scope<'r>,
    _level: Level<'a>,
}

impl<'a, 'r> Record<'a, 'r> {
    /// Starts on a struct.
    #[inline(always)]
    pub fn open(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        let array = array_of(value)?;
        Ok(Self { array, scope, _level: scope.enter(array)? })
    }

    /// Starts on a tuple.
    #[inline(always)]
    pub fn open_tuple(value: &'a Value<'r>, scope: &'a Scope<'r>, len: usize) -> Result<Self> {
        let record = Self::open(value, scope)?;
        if record.array.len() == len { Ok(record) } else { Err(wrong_length(len, record.array.len(), false)) }
    }

    /// Refuses any key but these.
    #[inline]
    pub fn deny_unknown(&self, fields: &[Field]) -> Result<()> {
        let is_known = |key: &[u8]| fields.iter().any(|field| field.name.as_bytes() == key);
        let unknown = self.array.keys().find(|key| !key.as_bytes().is_some_and(is_known));
        unknown.map_or(Ok(()), |key| Err(unexpected(key)))
    }

    /// An item of a tuple.
    #[inline(always)]
    pub fn item<T: FromPhp<'a, 'r>>(&self, index: usize) -> Result<T> {
        let slot = self.array.find(index.into()).ok_or_else(|| missing(index.into()))?;
        read(slot, self.scope).map_err(|error| error.at(index))
    }

    /// A field. It may be missing if its type is optional.
    #[inline(always)]
    pub fn field<T: FromPhp<'a, 'r>>(&self, field: &Field) -> Result<T> {
        #[cold]
        #[inline]
        fn missing_field(name: &str) -> Error {
            missing(name.into())
        }
        self.field_or_else(
            field,
            #[inline(always)]
            || {
                if T::OPTIONAL {
                    T::from_php(Value::null_ref(self.scope.php()), self.scope)
                } else {
                    Err(missing_field(field.name))
                }
            },
        )
    }

    /// A field that has a default.
    #[inline(always)]
    pub fn field_or<T: FromPhp<'a, 'r>>(&self, field: &Field, default: impl FnOnce() -> T) -> Result<T> {
        self.field_or_else(field, || Ok(default()))
    }

    #[inline(always)]
    fn field_or_else<T: FromPhp<'a, 'r>>(
        &self,
        field: &Field,
        absent: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        match self.array.find_field(field) {
            Some(slot) => read(slot, self.scope).map_err(|error| error.at(field.name)),
            None => absent(),
        }
    }
}

/// Converts the element that is to have this key.
#[inline(always)]
pub fn convert_element<'r, T: IntoPhp<'r>, K: Into<Key<'static>>>(
    key: K,
    value: T,
    php: Php<'r>,
    depth: Depth,
) -> Result<Value<'r>> {
    value.into_php_at(php, depth).map_err(move |error| error.at(key))
}

/// The array for a struct.
///
/// # Safety
/// The keys are distinct.
#[inline(always)]
pub unsafe fn make_record<'r, const N: usize>(
    php: Php<'r>,
    fields: &[Field; N],
    values: [Value<'r>; N],
) -> Value<'r> {
    // SAFETY: the caller's contract.
    unsafe { Array::record(php, fields, values) }.into()
}

/// The array for a tuple.
#[inline(always)]
pub fn make_tuple<'r, const N: usize>(php: Php<'r>, values: [Value<'r>; N]) -> Value<'r> {
    let mut list = ListBuilder::with_capacity(php, N);
    for value in values {
        // SAFETY: the list has room for all of them.
        unsafe { list.push_within_capacity(value) };
    }
    list.finish().into()
}

fn type_from<'a, 'r, T: FromPhp<'a, 'r>>() -> Type {
    T::TYPE
}

fn type_into<'r, T: IntoPhp<'r>>() -> Type {
    T::TYPE
}

macro_rules! tuples {
    ($($len:literal: $($item:ident $index:tt),*;)*) => {$(
        impl<'a, 'r, $($item: FromPhp<'a, 'r>),*> FromPhp<'a, 'r> for ($($item,)*) {
            const TYPE: Type = Type::tuple(&[$(type_from::<$item>),*]);

            #[inline]
            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                let record = Record::open_tuple(value, scope, $len)?;
                Ok(($(record.item($index)?,)*))
            }
        }

        impl<'r, $($item: IntoPhp<'r>),*> IntoPhp<'r> for ($($item,)*) {
            const TYPE: Type = Type::tuple(&[$(type_into::<$item>),*]);

            nested!(|this, php, depth| {
                let depth = depth.inside(php)?;
                Ok(make_tuple(php, [$(convert_element($index, this.$index, php, depth)?),*]))
            });
        }
    )*};
}

tuples! {
    1: A 0;
    2: A 0, B 1;
    3: A 0, B 1, C 2;
    4: A 0, B 1, C 2, D 3;
    5: A 0, B 1, C 2, D 3, E 4;
    6: A 0, B 1, C 2, D 3, E 4, F 5;
    7: A 0, B 1, C 2, D 3, E 4, F 5, G 6;
    8: A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7;
    9: A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8;
    10: A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9;
    11: A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10;
    12: A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11;
}
