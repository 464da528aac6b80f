//! The types of settings, and how PHP spells their values.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{fmt, str};

/// A type that an INI setting can have. An enum without data can derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an INI setting: use a bool, a number, `Size`, `String`, `PathBuf` or an `Option`",
    label = "not an INI value",
    note = "an enum can have `#[derive(IniValue)]`"
)]
pub trait IniValue: Clone {
    /// Whether `phpinfo()` shows it as `On` or `Off`.
    const IS_SWITCH: bool = false;

    /// If `text` is a number that the type cannot hold, the side on which it lies.
    #[doc(hidden)]
    fn overflow(_text: &[u8]) -> Option<Ordering> {
        None
    }

    /// Reads a value, or says what it must be, as in `must be a port number`.
    fn from_ini(text: &[u8]) -> Result<Self, String>;

    /// Spells the value so that [`from_ini`](Self::from_ini) reads it back.
    fn to_ini(&self) -> Vec<u8>;
}

impl IniValue for bool {
    const IS_SWITCH: bool = true;

    #[inline]
    fn from_ini(text: &[u8]) -> Result<Self, String> {
        switch(text).ok_or_else(|| "must be On or Off".into())
    }

    fn to_ini(&self) -> Vec<u8> {
        u8::from(*self).to_ini()
    }
}

#[inline]
fn switch(text: &[u8]) -> Option<bool> {
    match &text.trim_ascii().to_ascii_lowercase()[..] {
        b"on" | b"yes" | b"true" => Some(true),
        b"off" | b"no" | b"false" | b"none" | b"" => Some(false),
        number => str::from_utf8(number).ok()?.parse::<i64>().ok().map(|number| number != 0),
    }
}

/// An integer as PHP reads one: with a sign, a prefix for the base, and `K`, `M` or `G`.
#[inline]
fn quantity(text: &[u8]) -> Option<i128> {
    let text = str::from_utf8(text).ok()?.trim_ascii().to_ascii_lowercase();
    if text.is_empty() {
        return Some(0);
    }
    let mut units = [('k', 10), ('m', 20), ('g', 30)].into_iter();
    let unit = units.find_map(|(unit, shift)| Some((text.strip_suffix(unit)?.trim_ascii_end(), shift)));
    let (number, shift) = unit.unwrap_or((&text, 0));
    let (digits, sign) = match number.strip_prefix('-') {
        Some(digits) => (digits, -1),
        None => (number.strip_prefix('+').unwrap_or(number), 1),
    };
    let (digits, base) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'o', ..] => (&digits[2..], 8),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    let magnitude = u64::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with('+'))?;
    Some(sign * (i128::from(magnitude) << shift))
}

/// An integer within `range`.
#[inline]
fn integer(text: &[u8], range: RangeInclusive<i128>) -> Result<i128, String> {
    match quantity(text) {
        Some(number) if range.contains(&number) => Ok(number),
        Some(_) => Err(format!("must be between {} and {}", range.start(), range.end())),
        None => Err("must be an integer".into()),
    }
}

/// The side of `range` on which an integer lies, if it is outside.
#[inline]
fn side(text: &[u8], range: RangeInclusive<i128>) -> Option<Ordering> {
    quantity(text).filter(|number| !range.contains(number)).map(|number| number.cmp(&0))
}

macro_rules! integers {
    ($($ty:ident)*) => {$(
        impl IniValue for $ty {
            #[inline]
            fn overflow(text: &[u8]) -> Option<Ordering> {
                side(text, Self::MIN as i128..=Self::MAX as i128)
            }

            #[inline]
            fn from_ini(text: &[u8]) -> Result<Self, String> {
                Ok(integer(text, Self::MIN as i128..=Self::MAX as i128)? as Self)
            }

            #[inline]
            fn to_ini(&self) -> Vec<u8> {
                self.to_string().into()
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! floats {
    ($($ty:ident)*) => {$(
        impl IniValue for $ty {
            #[inline]
            fn from_ini(text: &[u8]) -> Result<Self, String> {
                let number = match text.trim_ascii() {
                    b"" => Some(0.0),
                    text => str::from_utf8(text).ok().and_then(|text| text.parse::<Self>().ok()),
                };
                number.filter(|number| number.is_finite()).ok_or_else(|| "must be a number".into())
            }

            #[inline]
            fn to_ini(&self) -> Vec<u8> {
                self.to_string().into()
            }
        }
    )*};
}

floats!(f32 f64);

/// A number of bytes, which `php.ini` may spell as `512`, `8K`, `64M` or `2G`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(pub u64);

impl Size {
    /// So many times 1,024 bytes.
    pub const fn kilobytes(count: u32) -> Self {
        Self((count as u64) << 10)
    }

    /// So many times 1,024 kilobytes.
    pub const fn megabytes(count: u32) -> Self {
        Self((count as u64) << 20)
    }

    /// So many times 1,024 megabytes.
    pub const fn gigabytes(count: u32) -> Self {
        Self((count as u64) << 30)
    }
}

/// As in `php.ini`, with the largest unit that fits exactly.
impl fmt::Display for Size {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = if self.0 == 0 { 0 } else { (self.0.trailing_zeros() / 10).min(3) };
        write!(f, "{}{}", self.0 >> (10 * units), ["", "K", "M", "G"][units as usize])
    }
}

impl fmt::Debug for Size {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl IniValue for Size {
    #[inline]
    fn overflow(text: &[u8]) -> Option<Ordering> {
        u64::overflow(text)
    }

    #[inline]
    fn from_ini(text: &[u8]) -> Result<Self, String> {
        u64::from_ini(text).map(Self).map_err(|_| "must be a size, such as 512, 8K, 64M or 2G".into())
    }

    #[inline]
    fn to_ini(&self) -> Vec<u8> {
        self.to_string().into()
    }
}

impl IniValue for String {
    fn from_ini(text: &[u8]) -> Result<Self, String> {
        str::from_utf8(text).map(Self::from).map_err(|_| "must be valid UTF-8".into())
    }

    fn to_ini(&self) -> Vec<u8> {
        self.as_bytes().into()
    }
}

impl IniValue for PathBuf {
    fn from_ini(text: &[u8]) -> Result<Self, String> {
        if text.contains(&0) {
            Err("must not contain NUL bytes".into())
        } else {
            Ok(OsStr::from_bytes(text).into())
        }
    }

    fn to_ini(&self) -> Vec<u8> {
        self.as_os_str().as_bytes().into()
    }
}

/// An empty value is `None`.
impl<T: IniValue> IniValue for Option<T> {
    fn overflow(text: &[u8]) -> Option<Ordering> {
        T::overflow(text)
    }

    fn from_ini(text: &[u8]) -> Result<Self, String> {
        (!text.is_empty()).then(|| T::from_ini(text)).transpose()
    }

    fn to_ini(&self) -> Vec<u8> {
        self.as_ref().map(T::to_ini).unwrap_or_default()
    }
}

/// The variant that `text` names, in any case.
///
/// PHP's parser turns a bare `off` or `none` into `""` and `on` into `"1"`, so those find such a variant too.
pub fn choose<T: Clone>(text: &[u8], variants: &[(&str, T)]) -> Result<T, String> {
    let named = variants.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(text.trim_ascii()));
    let switched = || {
        let wanted = switch(text).filter(|_| !matches!(text, [b'-' | b'2'..=b'9', ..] | [b'1', _, ..]))?;
        variants.iter().find(|(name, _)| switch(name.as_bytes()) == Some(wanted))
    };
    named.or_else(switched).map(|(_, variant)| variant.clone()).ok_or_else(|| {
        format!("must be one of {}", variants.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "))
    })
}
