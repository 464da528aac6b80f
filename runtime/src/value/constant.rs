//! Values that exist before any request: constants and defaults.

use std::borrow::Cow;
use std::fmt;

use super::Literal;

/// The value of a constant, or the default of a property or parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Constant {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`.
    String(Cow<'static, [u8]>),
    /// A list.
    List(Vec<Constant>),
    /// A case of an enum.
    #[non_exhaustive]
    Case {
        /// The enum's name, with its namespace.
        class: &'static str,
        /// The case's name.
        name: &'static str,
    },
}

impl Constant {
    /// Whether it is or holds a case of an enum, and so has no value outside a request.
    pub(crate) fn has_cases(&self) -> bool {
        match self {
            Self::Case { .. } => true,
            Self::List(items) => items.iter().any(Self::has_cases),
            _ => false,
        }
    }
}

/// PHP source that evaluates to the value. Strings are escaped, so it is one line of ASCII or UTF-8.
impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_source(f, Some(write_float))
    }
}

/// Writes a finite float as PHP source.
pub(crate) type FloatWriter = fn(f64, &mut dyn fmt::Write) -> fmt::Result;

/// The [`FloatWriter`]. It takes 20 kB, so only what can hold a float names it.
pub(crate) fn write_float(value: f64, f: &mut dyn fmt::Write) -> fmt::Result {
    write!(f, "{value:?}")
}

impl Constant {
    /// Writes the source. With no writer for them, a finite float is an error.
    pub(crate) fn write_source(&self, f: &mut dyn fmt::Write, floats: Option<FloatWriter>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(i64::MIN) => f.write_str("PHP_INT_MIN"),
            Self::Int(i64::MAX) => f.write_str("PHP_INT_MAX"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) if value.is_nan() => f.write_str("NAN"),
            Self::Float(value) if value.is_infinite() => {
                f.write_str(if *value < 0.0 { "-INF" } else { "INF" })
            }
            Self::Float(value) => floats.ok_or(fmt::Error)?(*value, f),
            Self::Case { class, name } => write!(f, "\\{class}::{name}"),
            Self::String(bytes) => write_string(bytes, f),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    item.write_source(f, floats)?;
                }
                f.write_str("]")
            }
        }
    }
}

fn write_string(bytes: &[u8], f: &mut dyn fmt::Write) -> fmt::Result {
    f.write_str("\"")?;
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\\' | '$' => write!(f, "\\{character}"),
                '\n' => f.write_str("\\n"),
                '\r' => f.write_str("\\r"),
                '\t' => f.write_str("\\t"),
                _ if character.is_ascii_control() => write!(f, "\\x{:02x}", character as u32),
                _ => write!(f, "{character}"),
            }?;
        }
        chunk.invalid().iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))?;
    }
    f.write_str("\"")
}

/// A Rust value that can be a PHP constant or a default.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a PHP constant or default: use a bool, a number, a string, an `Option` or an array",
    label = "not a constant PHP value"
)]
pub trait IntoConstant {
    /// Set for `u8`, whose sequences are strings.
    #[doc(hidden)]
    const IS_BYTE: bool = false;

    /// The value, or why PHP cannot hold it.
    fn into_constant(self) -> Result<Constant, String>;
}

macro_rules! constants {
    ($($($ty:ty),+ => |$value:pat_param| $constant:expr;)*) => {$($(
        impl IntoConstant for $ty {
            #[inline]
            fn into_constant(self) -> Result<Constant, String> {
                let $value = self;
                Ok($constant)
            }
        }
    )+)*};
}

constants! {
    () => |()| Constant::Null;
    bool => |value| Constant::Bool(value);
    i64 => |value| Constant::Int(value);
    i8, i16, i32, u16, u32 => |value| Constant::Int(value.into());
    isize, usize, u64, i128, u128 => |value| {
        Constant::Int(value.try_into().map_err(|_| format!("{value} is too large for a PHP int"))?)
    };
    f64 => |value| Constant::Float(value);
    f32 => |value| Constant::Float(value.into());
    &'static str => |text| Constant::String(text.as_bytes().into());
    Literal => |text| Constant::String(text.as_str().as_bytes().into());
    String => |text| Constant::String(text.into_bytes().into());
    char => |character| character.to_string().into_constant()?;
    Constant => |constant| constant;
}

impl<T: IntoConstant> IntoConstant for Option<T> {
    fn into_constant(self) -> Result<Constant, String> {
        self.map_or(Ok(Constant::Null), T::into_constant)
    }
}

impl IntoConstant for u8 {
    const IS_BYTE: bool = true;

    fn into_constant(self) -> Result<Constant, String> {
        Ok(Constant::Int(self.into()))
    }
}

impl<T: IntoConstant> IntoConstant for Vec<T> {
    fn into_constant(self) -> Result<Constant, String> {
        let items: Vec<Constant> = self.into_iter().map(T::into_constant).collect::<Result<_, _>>()?;
        let byte = |item: &Constant| if let Constant::Int(byte) = *item { Some(byte as u8) } else { None };
        Ok(if T::IS_BYTE {
            Constant::String(items.iter().filter_map(byte).collect())
        } else {
            Constant::List(items)
        })
    }
}

macro_rules! sequences {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<$($generics)*> IntoConstant for $ty where T: IntoConstant {
            fn into_constant(self) -> Result<Constant, String> {
                Vec::from(self).into_constant()
            }
        }
    )*};
}

sequences! {
    [T, const N: usize] [T; N];
    [T: Clone, const N: usize] &[T; N];
    [T: Clone] &[T];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_php_source() {
        let text = Constant::String(b"a\"\\$x {$y}\n\0\xff\xc3\xa9".into());
        assert_eq!(text.to_string(), r#""a\"\\\$x {\$y}\n\x00\xffé""#);
    }

    #[test]
    fn numbers_keep_their_type_in_php_source() {
        let numbers = [Constant::Float(2.0), Constant::Float(1e300), Constant::Int(i64::MIN)];
        assert_eq!(Constant::List(numbers.into()).to_string(), "[2.0, 1e300, PHP_INT_MIN]");
    }
}
