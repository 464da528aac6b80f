//! The methods of [`Array`] that convert.

use super::element::{missing, place, read_unusual};
use super::iterator::collect;
use super::map::fill_entries;
use super::{Depth, FromPhp, FromPhpOwned, IntoPhp};
use crate::engine::Php;
use crate::error::{Error, Result, rarely};
use crate::value::array::Slot;
use crate::value::{Array, Key, Value};

impl<'r> Array<'r> {
    /// A list of the items. The first that fails to convert, or is an `Err`, ends it with that error.
    #[inline(always)]
    pub fn list(php: Php<'r>, items: impl IntoIterator<Item: IntoPhp<'r>>) -> Result<Self> {
        collect(php, Depth::TOP, items.into_iter())
    }

    /// An array of the keys and elements, in order. Two with the same key are a `ValueError`.
    #[inline]
    pub fn map<K: IntoPhp<'r>, V: IntoPhp<'r>>(
        php: Php<'r>,
        entries: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self> {
        fill_entries(php, Depth::TOP, entries.into_iter(), K::into_php_at, V::into_php_at)
    }

    /// The element with this key, converted. The error names the key if it is missing or has another type.
    #[inline(always)]
    pub fn require<'k, T: FromPhpOwned<'r>>(&self, key: impl Into<Key<'k>>) -> Result<T> {
        let key = key.into();
        self.get_as(key)?.ok_or_else(|| missing(key))
    }

    /// The element with this key, converted, or `None` if it is missing. The error names the key.
    #[inline(always)]
    pub fn get_as<'k, T: FromPhpOwned<'r>>(&self, key: impl Into<Key<'k>>) -> Result<Option<T>> {
        let key = key.into();
        let Some(slot) = self.find(key) else { return Ok(None) };
        read_owned(slot).map(Some).map_err(|error| error.at(key))
    }

    /// The elements in order, each converted when it is reached. An error names the key.
    #[inline(always)]
    pub fn values_as<T: FromPhpOwned<'r>>(&self) -> impl Iterator<Item = Result<T>> {
        self.slots().filter_map(
            #[inline(always)]
            move |slot| {
                // SAFETY: it is only called for an element of this array.
                let place = move |error| unsafe { place(error, self, slot) };
                match slot.matching(const { <T as FromPhp>::TYPE.plain_tags() }) {
                    Some(value) => Some(value.to().map_err(place)),
                    None if slot.is_hole() => None,
                    None => Some(rarely(move || slot.read().to().map_err(place))),
                }
            },
        )
    }

    /// Pushes each item. Those before a failure stay.
    pub fn extend(&mut self, items: impl IntoIterator<Item: IntoPhp<'r>>) -> Result<()> {
        items.into_iter().try_for_each(|item| self.push(item))
    }

    /// `$array[] = $value`.
    #[inline(always)]
    pub fn push(&mut self, value: impl IntoPhp<'r>) -> Result<()> {
        let value = value.into_php(self.php())?;
        self.push_value(value).map_err(|_| {
            Error::misuse("Cannot add element to the array as the next element is already occupied")
        })
    }

    /// `$array[$key] = $value`. Returns the element that was there.
    ///
    /// If that element was a PHP reference, the variable that it was bound to keeps its value.
    #[inline]
    pub fn insert<'k>(
        &mut self,
        key: impl Into<Key<'k>>,
        value: impl IntoPhp<'r>,
    ) -> Result<Option<Value<'r>>> {
        let value = value.into_php(self.php())?;
        Ok(self.insert_value(key.into(), value))
    }
}

#[inline(always)]
fn read_owned<'r, T: FromPhpOwned<'r>>(slot: Slot<'_, 'r>) -> Result<T> {
    match slot.matching(const { <T as FromPhp>::TYPE.plain_tags() }) {
        Some(value) => value.to(),
        None => read_unusual(slot),
    }
}
