//! `$object[$key]`, without a method call unless a subclass overrides the method.

use std::ffi::c_int;
use std::ptr;

use super::Behaviours;
use super::pin::{Pinned, Receiver};
use crate::class::{Instance, PhpClass};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_object, zend_object_handlers, zval};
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
fn no_append<T: PhpClass>() -> Error {
    Error::misuse(format!("[] operator not supported for {}", T::CLASS.name()))
}

impl Behaviours {
    /// `ArrayAccess`.
    pub const fn indexed<T: ArrayAccess>(mut self) -> Self {
        self.dimensions = Some(|handlers: &mut zend_object_handlers| {
            handlers.read_dimension = Some(read::<T>);
            handlers.write_dimension = Some(write::<T>);
            handlers.has_dimension = Some(has::<T>);
            handlers.unset_dimension = Some(unset::<T>);
        });
        self.with_handlers()
    }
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
fn existing<'r, T: ArrayAccess>(this: &Instance<'_, T>, offset: &Value<'r>) -> Result<Option<Value<'r>>> {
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
    value: &Value<'_>,
) -> Result<()> {
    let (php, scope) = (this.php(), Scope::new(this.php()));
    let offset = offset.filter(|offset| !offset.is_null() || <T::Key<'_> as FromPhp>::TYPE.admits(offset));
    let key = offset.map(|offset| key::<T>(offset, &scope)).transpose()?;
    let value = FromPhp::from_php(value, &scope).map_err(|error| blame::<T>(error, "Element"))?;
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

/// Whether the class of `$object` overrides a method of `ArrayAccess` that `T` declares.
macro_rules! is_overridden {
    ($object:ident, $field:ident, $name:literal) => {
        (*$object).ce != T::cell().entry() && {
            #[cfg(php82)]
            let scope = (*(*(*(*$object).ce).arrayaccess_funcs_ptr).$field).common.scope;
            #[cfg(not(php82))]
            let scope = super::count::scope_of((*$object).ce, crate::literal!($name));
            scope != T::cell().entry()
        }
    };
}

// In the handlers, `object` is an instance of `T` and the zvals are live. `offset` is null for `$object[]`.

unsafe extern "C" fn read<T: ArrayAccess>(
    object: *mut zend_object,
    offset: *mut zval,
    mode: c_int,
    result: *mut zval,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        if mode == sys::BP_VAR_IS as c_int
            || offset.is_null()
            || is_overridden!(object, zf_offsetget, "offsetget")
        {
            return read_unusually::<T>(object, offset, mode, result);
        }
        let done = boundary::enter(|php| {
            offset_get::<T>(Receiver::new(php, object).instance(), &Pinned::value(php, offset))?
                .write_to(result);
            Ok(result)
        });
        done.unwrap_or_default()
    }
}

#[inline(never)]
unsafe extern "C" fn read_unusually<T: ArrayAccess>(
    object: *mut zend_object,
    offset: *mut zval,
    mode: c_int,
    result: *mut zval,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        if is_overridden!(object, zf_offsetget, "offsetget")
            || !offset.is_null() && is_overridden!(object, zf_offsetexists, "offsetexists")
        {
            return sys::zend_std_read_dimension(object, offset, mode, result);
        }
        let done = boundary::enter(|php| {
            let this = Receiver::new(php, object);
            let offset = Pinned::value(php, ptr::NonNull::new(offset).ok_or_else(no_append::<T>)?.as_ptr());
            existing::<T>(this.instance(), &offset)?.unwrap_or_else(|| Value::null(php)).write_to(result);
            Ok(result)
        });
        done.unwrap_or_default()
    }
}

unsafe extern "C" fn write<T: ArrayAccess>(object: *mut zend_object, offset: *mut zval, value: *mut zval) {
    // SAFETY: see above.
    unsafe {
        if is_overridden!(object, zf_offsetset, "offsetset") {
            return sys::zend_std_write_dimension(object, offset, value);
        }
        boundary::enter(|php| {
            let offset = (!offset.is_null()).then(|| Pinned::value(php, offset));
            offset_set::<T>(
                Receiver::new(php, object).instance(),
                offset.as_deref(),
                &Pinned::value(php, value),
            )
        });
    }
}

/// With `must_be_true`, this answers `!empty()`.
unsafe extern "C" fn has<T: ArrayAccess>(
    object: *mut zend_object,
    offset: *mut zval,
    must_be_true: c_int,
) -> c_int {
    // SAFETY: see above.
    unsafe {
        if must_be_true != 0 {
            return is_filled::<T>(object, offset);
        }
        if is_overridden!(object, zf_offsetexists, "offsetexists") {
            return sys::zend_std_has_dimension(object, offset, 0);
        }
        let exists = boundary::enter(|php| {
            offset_exists::<T>(Receiver::new(php, object).instance(), &Pinned::value(php, offset))
        });
        exists.unwrap_or(false).into()
    }
}

#[inline(never)]
unsafe extern "C" fn is_filled<T: ArrayAccess>(object: *mut zend_object, offset: *mut zval) -> c_int {
    // SAFETY: see above.
    unsafe {
        let asks_override = is_overridden!(object, zf_offsetexists, "offsetexists");
        if T::EMPTY_CALLS_OVERRIDE && (asks_override || is_overridden!(object, zf_offsetget, "offsetget")) {
            return sys::zend_std_has_dimension(object, offset, 1);
        }
        let filled = boundary::enter(|php| {
            let (this, offset) = (Receiver::new(php, object), Pinned::value(php, offset));
            if asks_override {
                let offset = offset.as_ptr();
                return php.attempt(move || sys::zend_std_has_dimension(object, offset, 0) != 0);
            }
            existing::<T>(this.instance(), &offset)?.map_or(Ok(false), |element| super::is_true(&element))
        });
        filled.unwrap_or(false).into()
    }
}

unsafe extern "C" fn unset<T: ArrayAccess>(object: *mut zend_object, offset: *mut zval) {
    // SAFETY: see above.
    unsafe {
        if is_overridden!(object, zf_offsetunset, "offsetunset") {
            return sys::zend_std_unset_dimension(object, offset);
        }
        boundary::enter(|php| {
            offset_unset::<T>(Receiver::new(php, object).instance(), &Pinned::value(php, offset))
        });
    }
}
