//! Reads the elements and keys of arrays, for every type that is made from one.

use std::borrow::Cow;

use super::{FromPhp, FromPhpOwned, Scope};
use crate::error::{Error, Result, rarely};
use crate::value::array::Slot;
use crate::value::{Array, Key, Str, Type, Value};

/// `value` as an array, or a complaint that it is not.
#[inline(always)]
pub(super) fn array_of<'a, 'r>(value: &'a Value<'r>) -> Result<&'a Array<'r>> {
    value.as_array().ok_or_else(|| Error::wrong_type(&Type::ARRAY, value))
}

/// Converts an element. One test of its tag rules out references and, once inlined, wrong types.
#[inline(always)]
pub(super) fn read<'a, 'r, T: FromPhp<'a, 'r>>(slot: Slot<'a, 'r>, scope: &'a Scope<'r>) -> Result<T> {
    match slot.matching(const { T::TYPE.plain_tags() }) {
        Some(value) => T::from_php(value, scope),
        None => T::from_slot(slot, scope),
    }
}

#[inline(never)]
pub(super) fn follow<'a, 'r>(slot: Slot<'a, 'r>, scope: &'a Scope<'r>) -> &'a Value<'r> {
    scope.hold(slot.read())
}

/// Converts an element of any type, or a reference, to a type that borrows nothing.
#[inline(always)]
pub(super) fn read_unusual<'r, T: FromPhpOwned<'r>>(slot: Slot<'_, 'r>) -> Result<T> {
    rarely(move || slot.read().to())
}

/// Says where in `array` the value in question stands.
///
/// # Safety
/// `slot` holds an element of `array`.
#[cold]
#[inline(never)]
pub(super) unsafe fn place<'a, 'r>(error: Error, array: &'a Array<'r>, slot: Slot<'a, 'r>) -> Error {
    // SAFETY: the caller's contract.
    error.at(unsafe { array.key_of(slot) }).read_at(array.php(), std::ptr::from_ref(array).addr())
}

#[cold]
pub(super) fn missing(key: Key<'_>) -> Error {
    Error::wrong_value(format!("must have the key {key:?}"))
}

#[cold]
pub(super) fn unexpected(key: Key<'_>) -> Error {
    Error::wrong_value(format!("must not have the key {key:?}"))
}

/// A key as the value that a Rust key of type `ty` is read from. PHP stores `"7"` as 7, which is undone here.
#[inline]
pub(super) fn key_value<'a, 'r>(key: Key<'_>, ty: &Type, scope: &'a Scope<'r>) -> &'a Value<'r> {
    let value = key.to_value(scope.php());
    scope.hold(Cow::Owned(match key.as_int() {
        Some(index) if !ty.admits(&value) => Str::format(scope.php(), format_args!("{index}")).into(),
        _ => value,
    }))
}
