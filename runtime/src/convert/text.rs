//! Text, characters and paths.

use std::borrow::Cow;
use std::ffi::{CStr, CString};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::element::key_value;
use super::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Key, Literal, Str, StrBuf, Type, Value};

#[cold]
pub(super) fn not_utf8() -> Error {
    Error::wrong_value("must be valid UTF-8")
}

impl<'a, 'r> FromPhp<'a, 'r> for &'a str {
    const TYPE: Type = Type::STRING;
    const FROM_TEXT: Option<fn(&'a str) -> Self> = Some(|text| text);

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        <&Str>::from_php(value, scope)?.to_str().ok_or_else(not_utf8)
    }

    #[inline]
    fn from_key(key: Key<'a>, scope: &'a Scope<'r>) -> Result<Self> {
        match key.as_int() {
            Some(_) => Self::from_php(key_value(key, &Type::STRING, scope), scope),
            None => key.as_str().ok_or_else(not_utf8),
        }
    }
}

macro_rules! made_from_text {
    ($($ty:ty),*) => {$(
        impl<'a, 'r> FromPhp<'a, 'r> for $ty {
            const TYPE: Type = Type::STRING;

            #[inline]
            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                <&str>::from_php(value, scope).map(Self::from)
            }

            #[inline]
            fn from_key(key: Key<'a>, _: &'a Scope<'r>) -> Result<Self> {
                match key.as_int() {
                    Some(index) => Ok(index.to_string().into()),
                    None => key.as_str().map(Self::from).ok_or_else(not_utf8),
                }
            }
        }
    )*};
}

made_from_text!(String, Cow<'a, str>, Box<str>, Rc<str>, Arc<str>);

copied_into_php!(&str, &&str, String, &String);
copied_into_php!(|text| text.as_bytes(); Cow<'_, str>, Box<str>, Rc<str>, Arc<str>);
copied_into_php!(|text| text.to_bytes(); &CStr, CString);
copied_into_php!(|letter| letter.encode_utf8(&mut [0; 4]).as_bytes(); char);

macro_rules! made_from {
    ($($ty:ty: $source:ty => $convert:expr;)*) => {$(
        impl<'a, 'r> FromPhp<'a, 'r> for $ty {
            const TYPE: Type = Type::STRING;

            #[inline]
            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                <$source>::from_php(value, scope).and_then($convert)
            }
        }
    )*};
}

made_from! {
    char: &str => |text| text.parse().map_err(|_| Error::wrong_value("must be a single character"));
    &'a CStr: &Str => |string| {
        // SAFETY: a NUL follows the bytes of every string.
        let bytes = unsafe { std::slice::from_raw_parts(string.data(), string.len() + 1) };
        CStr::from_bytes_with_nul(bytes).map_err(|_| Error::wrong_value("must not contain any null bytes"))
    };
    CString: &CStr => |text| Ok(text.into());
}

/// A path is any bytes but NUL, as for PHP's own file functions.
#[cfg(unix)]
mod paths {
    use std::ffi::{OsStr, OsString};
    use std::os::unix::ffi::OsStrExt;
    use std::path::{Path, PathBuf};

    use super::*;

    made_from! {
        &'a OsStr: &[u8] => |bytes| Ok(OsStr::from_bytes(bytes));
        OsString: &OsStr => |text| Ok(text.into());
        &'a Path: &CStr => |text| Ok(Path::new(OsStr::from_bytes(text.to_bytes())));
        PathBuf: &Path => |path| Ok(path.into());
        Cow<'a, Path>: &Path => |path| Ok(path.into());
    }

    copied_into_php!(|text| text.as_bytes(); &OsStr, OsString);
    copied_into_php!(|path| path.as_os_str().as_bytes(); &Path, PathBuf, &PathBuf, Cow<'_, Path>);
}

into_php! {
    Literal: STRING = |php, literal| literal.to_php(php).into();
    StrBuf<'_>: STRING = |php, buffer| Value::from(buffer.finish()).rebrand(php);
    fmt::Arguments<'_>: STRING = |php, arguments| Str::format(php, arguments).into();
}
