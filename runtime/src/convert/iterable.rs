//! `iterable`: an array or a `Traversable`.

use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::{fmt, ptr};

use super::{FromPhp, FromPhpOwned, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{self, zend_object_iterator};
use crate::value::{IntoIter, Kind, Object, Type, Value};

/// Anything that `foreach` can walk: `iterable`. Its elements are converted to `T` one by one, as they are asked for.
///
/// A generator runs no further than it is read. The first error, such as an exception of its own, ends the walk.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn total(prices: Iterable<'_, f64>) -> Result<f64> {
///     prices.into_iter().sum()
/// }
/// ```
pub struct Iterable<'r, T = Value<'r>> {
    value: Value<'r>,
    /// Where the value was read, for errors to name the argument.
    address: usize,
    element: PhantomData<fn() -> T>,
}

impl<'r, T: FromPhpOwned<'r>> Iterable<'r, T> {
    /// The keys and elements. A `Traversable` may give keys of any type, and the same one twice.
    pub fn entries(&self) -> impl FusedIterator<Item = Result<(Value<'r>, T)>> + use<'r, T> {
        let mut walk = self.values();
        std::iter::from_fn(move || walk.advance(true)).fuse()
    }

    /// The elements. A `Traversable` is asked for a key only to word an error.
    pub fn values(&self) -> Elements<'r, T> {
        let source = match self.value.kind() {
            Kind::Array(array) => Source::Array(array.clone().into_iter()),
            Kind::Object(object) => Source::Unopened(object.clone()),
            _ => Source::Ended,
        };
        Elements { source, address: self.address, element: PhantomData }
    }

    /// The array or the object.
    pub fn as_value(&self) -> &Value<'r> {
        &self.value
    }
}

impl<'r, T: FromPhpOwned<'r>> IntoIterator for Iterable<'r, T> {
    type Item = Result<T>;
    type IntoIter = Elements<'r, T>;

    fn into_iter(self) -> Elements<'r, T> {
        self.values()
    }
}

/// The iterator of [`Iterable::values`].
pub struct Elements<'r, T> {
    source: Source<'r>,
    address: usize,
    element: PhantomData<fn() -> T>,
}

enum Source<'r> {
    Array(IntoIter<'r>),
    Unopened(Object<'r>),
    Open(Cursor<'r>),
    Ended,
}

impl<'r, T: FromPhpOwned<'r>> Elements<'r, T> {
    fn advance(&mut self, wants_key: bool) -> Option<Result<(Value<'r>, T)>> {
        let entry = self.source.advance(wants_key).transpose().map(|entry| {
            let (key, value) = entry?;
            match value.into_rust() {
                Ok(element) => Ok((key, element)),
                Err(error) => Err(self.place(error, key, wants_key)),
            }
        });
        if !matches!(entry, Some(Ok(_))) {
            self.source = Source::Ended;
        }
        entry
    }

    /// Says which element did not convert.
    #[cold]
    fn place(&self, mut error: Error, key: Value<'r>, has_key: bool) -> Error {
        let key = match &self.source {
            Source::Open(cursor) if !has_key && error.mismatch_depth().is_some() => cursor.key(),
            _ => Ok(key),
        };
        key.map_or_else(|failure| failure, |key| error.at_any(&key).read_at(key.php(), self.address))
    }
}

impl<'r, T: FromPhpOwned<'r>> Iterator for Elements<'r, T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        Some(self.advance(false)?.map(|(_, element)| element))
    }
}

impl<'r, T: FromPhpOwned<'r>> FusedIterator for Elements<'r, T> {}

impl<'r> Source<'r> {
    /// Unless it is wanted, the key of a `Traversable` is the position.
    #[inline]
    fn advance(&mut self, wants_key: bool) -> Result<Option<(Value<'r>, Value<'r>)>> {
        match self {
            Self::Array(entries) => Ok(entries.next()),
            Self::Unopened(object) => {
                *self = Self::Open(Cursor::open(object)?);
                self.advance(wants_key)
            }
            Self::Open(cursor) => cursor.advance(wants_key),
            Self::Ended => Ok(None),
        }
    }
}

/// The engine's iterator, which is counted and freed as an object but that no script can see.
struct Cursor<'r> {
    iterator: Object<'r>,
    position: i64,
}

impl<'r> Cursor<'r> {
    #[inline]
    fn open(traversable: &Object<'r>) -> Result<Self> {
        let (php, subject) = (traversable.php(), Value::from(traversable.clone()));
        let (class, slot) = (traversable.class().as_ptr(), subject.as_ptr());
        // SAFETY: the handler gives an iterator with one reference, or null.
        let iterator = unsafe {
            let iterator = php.guarded(|| (*class).get_iterator.map(|open| open(class, slot, 0)))?;
            iterator.filter(|iterator| !iterator.is_null()).map(|iterator| Object::from_raw(iterator.cast()))
        };
        php.check()?;
        let refuse =
            || Error::msg(format!("Object of type {:?} did not create an Iterator", traversable.class()));
        Ok(Self { iterator: iterator.ok_or_else(refuse)?, position: -1 })
    }

    #[inline]
    fn advance(&mut self, wants_key: bool) -> Result<Option<(Value<'r>, Value<'r>)>> {
        let (php, iterator) = (self.iterator.php(), self.iterator.as_ptr().cast::<zend_object_iterator>());
        self.position += 1;
        // SAFETY: these are the calls of `foreach`, in its order. The element is copied before any other code runs.
        unsafe {
            let functions = &*(*iterator).funcs;
            (*iterator).index = self.position as u64;
            let step = if self.position == 0 { functions.rewind } else { functions.move_forward };
            php.attempt(|| step.map(|step| step(iterator)))?;
            if php.attempt(|| functions.valid.map(|valid| valid(iterator)))? != Some(sys::SUCCESS) {
                return Ok(None);
            }
            let current = php.attempt(|| functions.get_current_data.map(|current| current(iterator)))?;
            let Some(current) = current.filter(|current| !current.is_null()) else { return Ok(None) };
            let value = Value::read(current).into_owned();
            let key = if wants_key { self.key()? } else { Value::int(php, self.position) };
            Ok(Some((key, value)))
        }
    }

    /// The key of the element that `advance` gave last.
    #[inline]
    fn key(&self) -> Result<Value<'r>> {
        let (php, iterator) = (self.iterator.php(), self.iterator.as_ptr().cast::<zend_object_iterator>());
        // SAFETY: the iterator is live, and writes the key to the slot.
        unsafe {
            match (*(*iterator).funcs).get_current_key {
                Some(key_of) => php.attempt_value(|key| key_of(iterator, key)),
                None => Ok(Value::int(php, self.position)),
            }
        }
    }
}

impl<'a, 'r, T: FromPhpOwned<'r>> FromPhp<'a, 'r> for Iterable<'r, T> {
    const TYPE: Type = Type::iterable(|| <T as FromPhp>::TYPE);

    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        let ty = <Self as FromPhp>::TYPE;
        if ty.admits(value) {
            Ok(Self { value: value.clone(), address: ptr::from_ref(value).addr(), element: PhantomData })
        } else {
            Err(Error::wrong_type(&ty, value))
        }
    }
}

impl<'r, T> IntoPhp<'r> for Iterable<'_, T> {
    const TYPE: Type = Type::iterable(|| Type::MIXED);

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.value.into_php(php)
    }
}

impl<T> Clone for Iterable<'_, T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), ..*self }
    }
}

impl<T> fmt::Debug for Iterable<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
