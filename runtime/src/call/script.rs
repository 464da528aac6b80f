//! `include` and `eval`.

use std::ffi::c_int;
use std::path::Path;

use crate::convert::FromPhpOwned;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::exceptions::ValueError;
use crate::error::{Error, Result};
use crate::sys;
use crate::value::{Str, Value};

/// The code runs with variables of its own, no `$this` and no class scope. A syntax error is a `ParseError`.
impl<'r> Php<'r> {
    /// Runs PHP statements, written with no opening tag, and converts what they `return`.
    ///
    /// ```no_run
    /// use howdah::prelude::*;
    ///
    /// #[php_function]
    /// fn answer(php: Php<'_>) -> Result<i64> {
    ///     php.eval("return 6 * 7;")
    /// }
    /// ```
    pub fn eval<T: FromPhpOwned<'r>>(self, code: impl AsRef<[u8]>) -> Result<T> {
        let result = self.run_script(sys::ZEND_EVAL, &Str::new(self, code))?;
        result.into_rust().map_err(|error| error.about("Return value of the evaluated code"))
    }

    /// Runs a PHP file, and converts what it `return`s. As with `require`, a missing file is an `Error`.
    pub fn include<T: FromPhpOwned<'r>>(self, path: impl AsRef<Path>) -> Result<T> {
        let path = path.as_ref();
        let result = self.run_script(sys::ZEND_REQUIRE, &self.script_path(path)?)?;
        result.into_rust().map_err(|error| error.about(format_args!("Return value of {}", path.display())))
    }

    /// [`include`](Self::include), unless this request has included the file already.
    pub fn include_once<T: FromPhpOwned<'r>>(self, path: impl AsRef<Path>) -> Result<Option<T>> {
        let text = self.script_path(path.as_ref())?;
        // SAFETY: the hook is always set, and gives a string of the caller's or null.
        let is_included = unsafe {
            let resolved = self.guarded(|| sys::zend_resolve_path.unwrap_unchecked()(text.as_ptr()))?;
            let resolved = if resolved.is_null() { text } else { Str::from_raw(resolved) };
            self.check()?;
            !sys::zend_hash_find(&raw const (*eg()).included_files, resolved.as_ptr()).is_null()
        };
        if is_included { Ok(None) } else { self.include(path).map(Some) }
    }

    fn script_path(self, path: &Path) -> Result<Str<'r>> {
        match path.as_os_str().as_encoded_bytes() {
            bytes if bytes.contains(&0) => {
                Err(Error::new::<ValueError>("Path must not contain any null bytes"))
            }
            bytes => Ok(Str::new(self, bytes)),
        }
    }

    #[inline]
    fn run_script(self, kind: u32, source: &Str<'r>) -> Result<Value<'r>> {
        let mut has_run = false;
        // SAFETY: the shim only reads the string.
        let result = unsafe {
            self.attempt_value(|result| {
                has_run = sys::howdah_run_script(kind as c_int, source.as_ptr(), result)
            })?
        };
        // The engine compiles empty code to nothing.
        if has_run || kind == sys::ZEND_EVAL && source.is_empty() {
            Ok(result)
        } else {
            Err(Error::misuse("PHP code cannot be compiled at this point"))
        }
    }
}
