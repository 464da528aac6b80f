//! Maps, whose keys are whatever converts to or from an `int` or a `string`.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use super::element::{array_of, read};
use super::{Depth, FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::array::cautious;
use crate::value::{Array, Key, Type, Value};

/// An array as its keys and elements in order: `Map(pairs)` as a result, `Map<Vec<(K, V)>>` as a parameter.
///
/// Two pairs with the same key are a `ValueError`, since one of them would be lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map<I>(pub I);

/// The type of a map. Fails the build if PHP cannot have such keys.
const fn map_type(key: Type, key_and_element: fn() -> [Type; 2]) -> Type {
    assert!(key.can_be_key(), "the keys of a PHP array are integers or strings: use a list of pairs instead");
    Type::map(key_and_element)
}

/// `insert` says whether the key was new.
#[inline(always)]
fn read_entries<'a, 'r, K: FromPhp<'a, 'r>, V: FromPhp<'a, 'r>, M>(
    value: &'a Value<'r>,
    scope: &'a Scope<'r>,
    with_capacity: impl FnOnce(usize) -> M,
    insert: impl Fn(&mut M, K, V) -> bool,
) -> Result<M> {
    let array = array_of(value)?;
    let _level = scope.enter(array)?;
    let mut map = with_capacity(array.len());
    for slot in array.slots().filter(|slot| !slot.is_hole()) {
        // SAFETY: the slot holds an element of this array.
        let key = unsafe { array.key_of(slot) };
        let name = K::from_key(key, scope).map_err(|error| error.in_key(key))?;
        if !insert(&mut map, name, read(slot, scope).map_err(|error| error.at(key))?) {
            return Err(duplicate(key));
        }
    }
    Ok(map)
}

#[cold]
fn duplicate(key: Key<'_>) -> Error {
    Error::wrong_value(format!("must not have two keys that both mean {key:?}"))
}

impl<'r> Array<'r> {
    /// Adds an element whose key must be new. `convert` makes the element.
    #[inline(always)]
    pub(super) fn add_entry(
        &mut self,
        key: &Value<'r>,
        convert: impl FnOnce() -> Result<Value<'r>>,
    ) -> Result<()> {
        let key = Key::from_value(key).ok_or_else(|| illegal_key(key))?;
        match self.insert_value(key, convert().map_err(|error| error.at(key))?) {
            Some(_) => Err(duplicate(key)),
            None => Ok(()),
        }
    }
}

#[cold]
fn illegal_key(key: &Value<'_>) -> Error {
    let requirement = format!("must have keys of type string|int, {} given", key.type_name());
    Error::unmet(<crate::exceptions::TypeError as crate::value::Named>::CLASS, requirement)
}

#[inline(always)]
pub(super) fn fill_entries<'r, K, V>(
    php: Php<'r>,
    depth: Depth,
    entries: impl Iterator<Item = (K, V)>,
    convert_key: impl Fn(K, Php<'r>, Depth) -> Result<Value<'r>>,
    convert: impl Fn(V, Php<'r>, Depth) -> Result<Value<'r>>,
) -> Result<Array<'r>> {
    let depth = depth.inside(php)?;
    let mut array = Array::with_capacity(php, cautious(php, entries.size_hint().0));
    for (key, value) in entries {
        array.add_entry(&convert_key(key, php, depth)?, || convert(value, php, depth))?;
    }
    Ok(array)
}

macro_rules! from_php {
    ($([$($generics:tt)*] $ty:ty => $new:expr, $insert:expr;)*) => {$(
        impl<'a, 'r, V: FromPhp<'a, 'r>, $($generics)*> FromPhp<'a, 'r> for $ty where K: FromPhp<'a, 'r> {
            const TYPE: Type = map_type(K::TYPE, || [K::TYPE, V::TYPE]);

            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                read_entries(value, scope, $new, $insert)
            }
        }
    )*};
}

macro_rules! maps_into_php {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        maps_into_php!([K, V, $($generics)*] $ty => into_php_at);
        maps_into_php!([K: Clone, V: Clone, $($generics)*] &$ty => clone_into_php);
    )*};
    ([$($generics:tt)*] $ty:ty => $convert:ident) => {
        impl<'r, $($generics)*> IntoPhp<'r> for $ty where K: IntoPhp<'r>, V: IntoPhp<'r> {
            const TYPE: Type = map_type(K::TYPE, || [K::TYPE, V::TYPE]);

            nested!(|this, php, depth| {
                fill_entries(php, depth, this.into_iter(), K::$convert, V::$convert).map(Value::from)
            });
        }
    };
}

from_php! {
    [K: Ord] BTreeMap<K, V> => |_| Self::new(), |map, key, value| map.insert(key, value).is_none();
    [K: Eq + Hash, S: BuildHasher + Default] HashMap<K, V, S> =>
        |len| Self::with_capacity_and_hasher(len, S::default()),
        |map, key, value| map.insert(key, value).is_none();
    [K] Map<Vec<(K, V)>> => |len| Map(Vec::with_capacity(len)), |map, key, value| {
        map.0.push((key, value));
        true
    };
}

maps_into_php! {
    [] BTreeMap<K, V>;
    [S] HashMap<K, V, S>;
}

#[cfg(feature = "indexmap")]
from_php! {
    [K: Eq + Hash, S: BuildHasher + Default] indexmap::IndexMap<K, V, S> =>
        |len| Self::with_capacity_and_hasher(len, S::default()),
        |map, key, value| map.insert(key, value).is_none();
}

#[cfg(feature = "indexmap")]
maps_into_php!([S] indexmap::IndexMap<K, V, S>;);

impl<'r, K: IntoPhp<'r>, V: IntoPhp<'r>, I: IntoIterator<Item = (K, V)>> IntoPhp<'r> for Map<I> {
    const TYPE: Type = map_type(K::TYPE, || [K::TYPE, V::TYPE]);

    nested!(|this, php, depth| {
        fill_entries(php, depth, this.0.into_iter(), K::into_php_at, V::into_php_at).map(Value::from)
    });
}

impl<'r> IntoPhp<'r> for Key<'_> {
    const TYPE: Type = Type::union(&[Type::INT, Type::STRING]);

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Ok(self.to_value(php))
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for Key<'a> {
    const TYPE: Type = <Self as IntoPhp>::TYPE;

    #[inline]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        Key::from_value(value).ok_or_else(|| Error::wrong_type(&<Self as IntoPhp>::TYPE, value))
    }

    #[inline]
    fn from_key(key: Key<'a>, _: &'a Scope<'r>) -> Result<Self> {
        Ok(key)
    }
}
