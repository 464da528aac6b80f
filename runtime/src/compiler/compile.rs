//! Compiles a file or a string without running it.

use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{mem, ptr};

use super::Script;
use super::isolation::{Isolated, isolate};
use crate::engine::{Php, bailout};
use crate::error::{Error, Result, exceptions::ValueError};
use crate::sys::{self, zend_file_handle};
use crate::value::Str;

/// A script that was compiled and not run. Its functions and classes are not declared, and go with it.
pub struct Compiled<'r>(Isolated, PhantomData<Php<'r>>);

impl Compiled<'_> {
    /// Its op arrays.
    pub fn script(&self) -> Script<'_> {
        self.0.parts.as_ref().expect("checked when it was made").script()
    }
}

/// Compiles the file that `include` would find, as if nothing else had been declared.
///
/// Opcache and compile hooks are passed over, and the compiler's warnings are not shown. A syntax error is a
/// `ParseError`. What PHP holds to be a fatal compile error ends the script, as it does in `include`.
///
/// ```no_run
/// use howdah::compiler::compile_file;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn uses_eval(php: Php<'_>, path: &str) -> Result<bool> {
///     let compiled = compile_file(php, path)?;
///     let mut ops = compiled.script().op_arrays().flat_map(|array| array.ops());
///     Ok(ops.any(|op| op.name() == "INCLUDE_OR_EVAL" && op.extended_value() == 1))
/// }
/// ```
pub fn compile_file(php: Php<'_>, path: impl AsRef<Path>) -> Result<Compiled<'_>> {
    let path = path.as_ref();
    let file = File::named(php, path.as_os_str().as_bytes())?;
    // SAFETY: the handle is initialised.
    match unsafe { read(php, file.0)? } {
        true => file.compile(php),
        false => Err(Error::msg(format!("Failed opening '{}' for compiling", path.display()))),
    }
}

/// [`compile_file`] for the contents of a file, `<?php` included. `filename` is for `__FILE__` and errors.
pub fn compile_string<'r>(php: Php<'r>, source: impl AsRef<[u8]>, filename: &str) -> Result<Compiled<'r>> {
    File::holding(php, source.as_ref(), filename.as_bytes())?.compile(php)
}

/// Opens a file and reads all of it, which may run a stream wrapper. If it cannot, PHP warns.
///
/// # Safety
/// The handle is initialised.
#[inline]
pub(super) unsafe fn read(php: Php<'_>, file: *mut zend_file_handle) -> Result<bool> {
    let (mut buffer, mut length) = (ptr::null_mut(), 0);
    // SAFETY: the caller's contract.
    unsafe { Ok(php.attempt(|| sys::zend_stream_fixup(file, &mut buffer, &mut length))? == sys::SUCCESS) }
}

/// A file handle, boxed because the engine compares addresses in it.
pub(super) struct File(pub(super) *mut zend_file_handle);

impl File {
    #[inline]
    fn named(php: Php<'_>, name: &[u8]) -> Result<Self> {
        if name.is_empty() || name.contains(&0) {
            return Err(Error::new::<ValueError>(
                "The name of a file must not be empty or contain NUL bytes",
            ));
        }
        let name = Str::new(php, name);
        // SAFETY: the engine fills in the struct, and takes its own reference to the name.
        unsafe {
            let file = Self(Box::into_raw(Box::new(mem::zeroed())));
            sys::zend_stream_init_filename_ex(file.0, name.as_ptr());
            Ok(file)
        }
    }

    /// A file that seems to have been read.
    #[inline]
    pub(super) fn holding(php: Php<'_>, source: &[u8], name: &[u8]) -> Result<Self> {
        const PADDING: usize = sys::ZEND_MMAP_AHEAD as usize;
        let file = Self::named(php, name)?;
        let buffer = php.alloc(source.len() + PADDING).cast::<u8>();
        // SAFETY: the scanner reads ahead into the zeros, and the handle frees the buffer.
        unsafe {
            buffer.copy_from_nonoverlapping(source.as_ptr(), source.len());
            buffer.add(source.len()).write_bytes(0, PADDING);
            ((*file.0).buf, (*file.0).len) = (buffer.cast(), source.len());
        }
        Ok(file)
    }

    #[inline]
    fn compile(self, php: Php<'_>) -> Result<Compiled<'_>> {
        let file = self.0;
        // SAFETY: the file has been read.
        let script = unsafe { isolate(php, move || sys::compile_file(file, sys::ZEND_INCLUDE as i32))? };
        php.check()?;
        script
            .parts
            .is_some()
            .then(|| Compiled(script, PhantomData))
            .ok_or_else(|| Error::msg("PHP's compiler failed"))
    }
}

impl Drop for File {
    #[inline]
    fn drop(&mut self) {
        let file = self.0;
        // SAFETY: this owns the handle. The engine's list of open files has a copy, which this takes out.
        unsafe {
            let _ = bailout::guard(move || sys::zend_destroy_file_handle(file));
            drop(Box::from_raw(file));
        }
    }
}
