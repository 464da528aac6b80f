//! Array keys, normalised as PHP does it.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::engine::Php;
use crate::sys::zend_string;
use crate::value::{Literal, Str, Value, debug, hash, utf8};

/// The key of an array element: an integer or a string.
///
/// Made with `into()` from integers, text, bytes, a [`Str`] or a [`Literal`]. As in PHP, `"7"` is the integer 7.
#[derive(Clone, Copy)]
pub struct Key<'a>(pub(super) Repr<'a>);

#[derive(Clone, Copy)]
pub(super) enum Repr<'a> {
    Int(i64),
    /// The bytes, and the engine's string that holds them, or null.
    Text(&'a [u8], *mut zend_string),
}

impl<'a> Key<'a> {
    /// The key, if it is an integer.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        if let Repr::Int(index) = self.0 { Some(index) } else { None }
    }

    /// The key, if it is a string.
    #[inline]
    pub fn as_bytes(&self) -> Option<&'a [u8]> {
        if let Repr::Text(bytes, _) = self.0 { Some(bytes) } else { None }
    }

    /// The key, if it is a string and UTF-8.
    #[inline]
    pub fn as_str(&self) -> Option<&'a str> {
        utf8::check(self.as_bytes()?)
    }

    /// The key that an `int` or a `string` stands for.
    #[inline]
    pub fn from_value(value: &'a Value<'_>) -> Option<Self> {
        value.as_string().map(Self::from).or_else(|| value.as_int().map(Self::from))
    }

    /// The key as an `int` or a `string`.
    #[inline]
    pub fn to_value(self, php: Php<'_>) -> Value<'_> {
        match self.0 {
            Repr::Int(index) => Value::int(php, index),
            Repr::Text(bytes, string) if string.is_null() => Str::new(php, bytes).into(),
            // SAFETY: the key borrows the string.
            Repr::Text(_, string) => unsafe { Str::borrow_raw(&string) }.clone().into(),
        }
    }

    #[inline(always)]
    fn normalised(bytes: &'a [u8], string: *mut zend_string) -> Self {
        let index = if matches!(bytes, [b'0'..=b'9' | b'-', ..]) { canonical_integer(bytes) } else { None };
        Self(index.map_or(Repr::Text(bytes, string), Repr::Int))
    }
}

/// The hash of a [`Repr::Text`].
#[inline(always)]
pub(super) fn hash_of(bytes: &[u8], string: *mut zend_string) -> u64 {
    // SAFETY: the key borrows the string.
    match unsafe { string.as_ref() } {
        Some(string) if string.h != 0 => string.h,
        _ => hash::hash(bytes),
    }
}

/// The integer that prints as exactly these bytes.
#[inline]
pub(super) const fn canonical_integer(bytes: &[u8]) -> Option<i64> {
    match bytes {
        [b'0'] => Some(0),
        [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] if bytes.len() <= 20 => match str::from_utf8(bytes) {
            Ok(text) => match i64::from_str_radix(text, 10) {
                Ok(index) => Some(index),
                Err(_) => None,
            },
            Err(_) => None,
        },
        _ => None,
    }
}

macro_rules! integer_keys {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Key<'_> {
            #[inline(always)]
            fn from(index: $integer) -> Self {
                Self(Repr::Int(index.into()))
            }
        }
    )*};
}

integer_keys!(i8, i16, i32, i64, u8, u16, u32);

/// Panics above `i64::MAX`, which no length or position is.
impl From<usize> for Key<'_> {
    #[inline(always)]
    fn from(index: usize) -> Self {
        i64::try_from(index).expect("the key does not fit in a PHP int").into()
    }
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.as_int(), self.as_bytes()) == (other.as_int(), other.as_bytes())
    }
}

impl Eq for Key<'_> {}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.as_int(), self.as_bytes()).hash(state);
    }
}

impl<'a> From<&'a [u8]> for Key<'a> {
    #[inline(always)]
    fn from(bytes: &'a [u8]) -> Self {
        Self::normalised(bytes, std::ptr::null_mut())
    }
}

impl<'a> From<&'a str> for Key<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        text.as_bytes().into()
    }
}

impl<'a> From<&'a String> for Key<'a> {
    #[inline(always)]
    fn from(text: &'a String) -> Self {
        text.as_bytes().into()
    }
}

impl<'a> From<&'a Str<'_>> for Key<'a> {
    #[inline(always)]
    fn from(string: &'a Str<'_>) -> Self {
        Self::normalised(string.as_bytes(), string.as_ptr())
    }
}

impl From<Literal> for Key<'_> {
    #[inline(always)]
    fn from(literal: Literal) -> Self {
        Self::normalised(literal.as_str().as_bytes(), literal.as_ptr())
    }
}

/// As in PHP source: `3` or `"name"`.
impl fmt::Debug for Key<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Int(index) => index.fmt(f),
            Repr::Text(bytes, _) => debug::quote(bytes, f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::canonical_integer;

    #[test]
    fn only_the_spelling_that_php_prints_is_an_integer() {
        for (text, index) in
            [("0", 0), ("-9223372036854775808", i64::MIN), ("-12", -12), ("9223372036854775807", i64::MAX)]
        {
            assert_eq!(canonical_integer(text.as_bytes()), Some(index));
        }
        for text in ["", "-", "-0", "07", "+7", "7 ", "1e3", "9223372036854775808", "-9223372036854775809"] {
            assert_eq!(canonical_integer(text.as_bytes()), None, "{text}");
        }
    }
}
