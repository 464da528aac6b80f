//! The methods of [`Array`] that convert.

use super::{FromPhpOwned, IntoPhp};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Array, Key, Value};

impl<'r> Array<'r> {
    /// A list of the items. The first that fails to convert, or is an `Err`, ends it with that error.
    #[inline(always)]
    pub fn list(php: Php<'r>, items: impl IntoIterator<Item: IntoPhp<'r>>) -> Result<Self> {
        Self::try_from_values(php, items.into_iter().map(|item| item.into_php(php)))
    }

    /// The element with this key, converted. The error names the key if it is missing or has another type.
    #[inline(always)]
    pub fn require<'k, T: FromPhpOwned<'r>>(&self, key: impl Into<Key<'k>>) -> Result<T> {
        let key = key.into();
        self.get(key).ok_or_else(|| missing(key))?.to().map_err(|error| error.at(key))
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

#[cold]
fn missing(key: Key<'_>) -> Error {
    Error::wrong_value(format!("must have the key {key:?}"))
}
