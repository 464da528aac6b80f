//! Array keys, normalised as PHP does it.

use std::fmt;

use crate::sys::zend_string;
use crate::value::{Literal, Str, string};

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
        _ => string::hash(bytes),
    }
}

/// The integer that prints as exactly these bytes. The engine leaves the smallest one a string.
fn canonical_integer(bytes: &[u8]) -> Option<i64> {
    match bytes {
        [b'0'] => Some(0),
        [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] if bytes.len() <= 20 => {
            std::str::from_utf8(bytes).ok()?.parse().ok().filter(|&index| index != i64::MIN)
        }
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
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Int(index) => index.fmt(f),
            Repr::Text(bytes, _) => String::from_utf8_lossy(bytes).fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::canonical_integer;

    #[test]
    fn only_the_spelling_that_php_prints_is_an_integer() {
        for (text, index) in [("0", 0), ("7", 7), ("-12", -12), ("9223372036854775807", i64::MAX)] {
            assert_eq!(canonical_integer(text.as_bytes()), Some(index));
        }
        for text in ["", "-", "-0", "07", "+7", "7 ", "1e3", "9223372036854775808", "-9223372036854775808"] {
            assert_eq!(canonical_integer(text.as_bytes()), None, "{text}");
        }
    }
}
