//! `ArrayAccess`, and the bodies that its PHP methods and its handlers share.

use super::pin::Pinned;
use crate::class::{Instance, PhpClass};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Key, Str, Type, Value};

/// `$object[$key]`. List it in `traits(…)`, and the class implements PHP's `ArrayAccess`.
///
/// The methods that write return the PHP value that they displaced, if any. It is released after the borrow of
/// `self` ends, so its destructor can use the object. Without them the collection is read-only.
///
/// ```no_run
/// use std::collections::HashMap;
/// use howdah::ArrayAccess;
/// use howdah::prelude::*;
///
/// #[php_class(traits(Default, ArrayAccess))]
/// #[derive(Default)]
/// struct Tally(HashMap<String, i64>);
///
/// impl ArrayAccess for Tally {
///     type Key<'a> = &'a str;
///     type Value<'a> = i64;
///
///     fn offset_exists(&self, _: Php<'_>, word: &str) -> Result<bool> {
///         Ok(self.0.contains_key(word))
///     }
///
///     fn offset_get(&self, _: Php<'_>, word: &str) -> Result<i64> {
///         Ok(self.0.get(word).copied().unwrap_or(0))
///     }
///
///     fn offset_set<'a>(&mut self, _: Php<'a>, word: &str, count: i64) -> Result<Option<Value<'a>>> {
///         self.0.insert(word.to_owned(), count);
///         Ok(None)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` lists `ArrayAccess`: write `impl howdah::ArrayAccess for {Self}`",
    label = "not implemented"
)]
#[allow(unused_variables)]
pub trait ArrayAccess: PhpClass {
    /// An offset. As in an array, `"7"` is accepted for an integer and `7` for a string.
    type Key<'a>: FromPhp<'a, 'a> + Clone;

    /// An element.
    type Value<'a>: FromPhp<'a, 'a> + IntoPhp<'a>;

    /// Whether `empty()` calls a subclass's `offsetGet`, as it does for a PHP class. SPL's collections do not.
    const EMPTY_CALLS_OVERRIDE: bool = true;

    /// `isset($object[$key])`.
    fn offset_exists<'a>(&self, php: Php<'a>, key: Self::Key<'a>) -> Result<bool>;

    /// `$object[$key]`.
    fn offset_get<'a>(&'a self, php: Php<'a>, key: Self::Key<'a>) -> Result<Self::Value<'a>>;

    /// `$object[$key] = $value`.
    fn offset_set<'a>(
        &mut self,
        php: Php<'a>,
        key: Self::Key<'_>,
        value: Self::Value<'a>,
    ) -> Result<Option<Value<'a>>> {
        Err(Error::misuse(format!("Cannot modify an offset of {}", Self::CLASS.name())))
    }

    /// `$object[] = $value`.
    fn offset_append<'a>(&mut self, php: Php<'a>, value: Self::Value<'a>) -> Result<Option<Value<'a>>> {
        Err(no_append::<Self>())
    }

    /// `unset($object[$key])`.
    fn offset_unset<'a>(&mut self, php: Php<'a>, key: Self::Key<'_>) -> Result<Option<Value<'a>>> {
        Err(Error::misuse(format!("Cannot unset an offset of {}", Self::CLASS.name())))
    }
}

#[cold]
pub(super) fn no_append<T: PhpClass>() -> Error {
    Error::misuse(format!("[] operator not supported for {}", T::CLASS.name()))
}

#[inline(always)]
fn convert_key<'a, T: ArrayAccess>(offset: &'a Value<'a>, scope: &'a Scope<'a>) -> Result<T::Key<'a>> {
    let ty = const { &<T::Key<'a> as FromPhp>::TYPE };
    FromPhp::from_php(if ty.admits(offset) { offset } else { respelled(offset, ty, scope) }, scope)
}

#[inline(always)]
fn key<'a, T: ArrayAccess>(offset: &'a Value<'a>, scope: &'a Scope<'a>) -> Result<T::Key<'a>> {
    convert_key::<T>(offset, scope).map_err(|error| blame::<T>(error, "Offset"))
}

#[inline(always)]
fn possible_key<'a, T: ArrayAccess>(
    offset: &'a Value<'a>,
    scope: &'a Scope<'a>,
) -> Result<Option<T::Key<'a>>> {
    let key = convert_key::<T>(offset, scope).map(Some);
    key.or_else(|mut error| if error.mismatch_depth().is_some() { Ok(None) } else { Err(error) })
}

/// The other spelling of an array key, if `ty` takes that.
#[cold]
#[inline]
fn respelled<'a>(offset: &'a Value<'a>, ty: &Type, scope: &'a Scope<'a>) -> &'a Value<'a> {
    let php = scope.php();
    let int = offset.as_string().and_then(|text| Key::from(text).as_int()).map(|int| Value::int(php, int));
    let other = int.or_else(|| Some(Str::new(php, offset.as_int()?.to_string()).into()));
    other.filter(|other| ty.admits(other)).map_or(offset, |other| scope.hold(std::borrow::Cow::Owned(other)))
}

#[cold]
fn blame<T: PhpClass>(error: Error, what: &str) -> Error {
    error.about(format_args!("{what} of {}", T::CLASS.name()))
}

/// `offsetExists`. An offset that cannot be a key does not exist.
#[inline(always)]
pub fn offset_exists<T: ArrayAccess>(this: &Instance<'_, T>, offset: &Value<'_>) -> Result<bool> {
    let scope = Scope::new(this.php());
    let Some(key) = possible_key::<T>(offset, &scope)? else { return Ok(false) };
    this.borrow()?.offset_exists(scope.php(), key)
}

/// The element, if it exists. The offset is converted once, since that can raise a warning.
#[inline(always)]
pub(super) fn existing<'r, T: ArrayAccess>(
    this: &Instance<'_, T>,
    offset: &Value<'r>,
) -> Result<Option<Value<'r>>> {
    let (php, scope) = (offset.php(), Scope::new(this.php()));
    #[allow(clippy::needless_late_init, reason = "it must outlive the key")]
    let state;
    let Some(key) = possible_key::<T>(offset, &scope)? else { return Ok(None) };
    state = this.borrow()?;
    if !state.offset_exists(php, key.clone())? {
        return Ok(None);
    }
    let value = element(php, state.offset_get(php, key)?)?;
    Ok(Some(value))
}

/// Converts what borrows the struct into a value that does not.
#[inline(always)]
pub(super) fn element<'a, 'r: 'a>(php: Php<'r>, borrowed: impl IntoPhp<'a>) -> Result<Value<'r>> {
    Ok(borrowed.into_php(php)?.rebrand(php))
}

/// `offsetGet`.
#[inline(always)]
pub fn offset_get<'r, T: ArrayAccess>(this: &Instance<'_, T>, offset: &Value<'r>) -> Result<Value<'r>> {
    let (php, scope) = (offset.php(), Scope::new(this.php()));
    #[allow(clippy::needless_late_init, reason = "it must outlive the key")]
    let state;
    let key = key::<T>(offset, &scope)?;
    state = this.borrow()?;
    let value = element(php, state.offset_get(php, key)?)?;
    Ok(value)
}

/// `offsetSet`. PHP passes `null` for `$object[]`, so that appends unless `null` can be a key.
#[inline(always)]
pub fn offset_set<T: ArrayAccess>(
    this: &Instance<'_, T>,
    offset: Option<&Value<'_>>,
    value: Value<'_>,
) -> Result<()> {
    let lent;
    let (php, scope) = (this.php(), Scope::new(this.php()));
    let offset = offset.filter(|offset| !offset.is_null() || <T::Key<'_> as FromPhp>::TYPE.admits(offset));
    let key = offset.map(|offset| key::<T>(offset, &scope)).transpose()?;
    let value = match FromPhp::adopt(value) {
        Ok(adopted) => adopted,
        Err(value) => {
            lent = Pinned::from(value.rebrand(php));
            FromPhp::from_php(&lent, &scope).map_err(|error| blame::<T>(error, "Element"))?
        }
    };
    let mut state = this.borrow_mut()?;
    let displaced = match key {
        Some(key) => state.offset_set(php, key, value),
        None => state.offset_append(php, value),
    };
    drop(state);
    displaced.map(drop)
}

/// `offsetUnset`.
#[inline(always)]
pub fn offset_unset<T: ArrayAccess>(this: &Instance<'_, T>, offset: &Value<'_>) -> Result<()> {
    let scope = Scope::new(this.php());
    let key = key::<T>(offset, &scope)?;
    let displaced = this.borrow_mut()?.offset_unset(scope.php(), key);
    displaced.map(drop)
}
