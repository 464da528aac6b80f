//! Warnings, notices, deprecations and output.

use std::ffi::{CStr, c_int};
use std::{fmt, ptr};

use super::Result;
use crate::engine::Php;
use crate::sys;
use crate::value::{Str, Value};

/// How serious a diagnostic is. The script goes on after any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// `E_WARNING`.
    Warning,
    /// `E_NOTICE`.
    Notice,
    /// `E_DEPRECATED`.
    Deprecated,
}

impl Level {
    fn bits(self) -> c_int {
        (match self {
            Self::Warning => sys::E_WARNING,
            Self::Notice => sys::E_NOTICE,
            Self::Deprecated => sys::E_DEPRECATED,
        }) as c_int
    }
}

/// The engine's format for a zval, which unlike `%s` goes past a NUL.
const ZVAL: &CStr = c"%Z";

impl Php<'_> {
    /// Raises a warning as built-in functions do: `name(): message`.
    ///
    /// This fails if the script's error handler throws or exits.
    ///
    /// ```no_run
    /// use howdah::prelude::*;
    ///
    /// #[php_function]
    /// fn percent(php: Php<'_>, number: i64) -> Result<i64> {
    ///     if number > 100 {
    ///         php.warn(format!("{number} is treated as 100"))?;
    ///     }
    ///     Ok(number.min(100))
    /// }
    /// ```
    pub fn warn(self, message: impl AsRef<[u8]>) -> Result<()> {
        self.raise_in_function(Level::Warning, message.as_ref())
    }

    /// [`warn`](Self::warn) with `E_NOTICE`.
    pub fn notice(self, message: impl AsRef<[u8]>) -> Result<()> {
        self.raise_in_function(Level::Notice, message.as_ref())
    }

    /// [`warn`](Self::warn) with `E_DEPRECATED`.
    pub fn deprecated(self, message: impl AsRef<[u8]>) -> Result<()> {
        self.raise_in_function(Level::Deprecated, message.as_ref())
    }

    /// Raises a diagnostic with exactly this message, as operators do.
    pub fn raise(self, level: Level, message: impl AsRef<[u8]>) -> Result<()> {
        let message = Value::from(Str::new(self, message));
        // SAFETY: the format takes one zval.
        unsafe { self.attempt(|| sys::zend_error(level.bits(), ZVAL.as_ptr(), message.as_ptr())) }
    }

    /// `echo`: writes through PHP's output buffers. This fails if an output handler throws, or if the client
    /// has gone and that ends the script.
    pub fn echo(self, output: impl AsRef<[u8]>) -> Result<()> {
        let output = output.as_ref();
        // SAFETY: the engine reads that many bytes.
        unsafe { self.attempt(|| sys::php_output_write(output.as_ptr().cast(), output.len())).map(drop) }
    }

    /// Makes `write!(php, …)` and `writeln!(php, …)` [`echo`](Self::echo).
    #[inline]
    pub fn write_fmt(self, arguments: fmt::Arguments<'_>) -> Result<()> {
        arguments.as_str().map_or_else(|| self.echo(arguments.to_string()), |text| self.echo(text))
    }

    #[cold]
    #[inline]
    fn raise_in_function(self, level: Level, message: &[u8]) -> Result<()> {
        let message = Value::from(Str::new(self, message));
        // SAFETY: the format takes one zval.
        unsafe {
            self.attempt(|| sys::php_error_docref(ptr::null(), level.bits(), ZVAL.as_ptr(), message.as_ptr()))
        }
    }
}
