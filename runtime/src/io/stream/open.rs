//! Opens URLs through PHP's wrappers.

use std::ffi::{CStr, CString, c_int};
use std::io::{self, ErrorKind};
use std::{mem, ptr};

use super::{Stream, traced};
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::exceptions::ErrorException;
use crate::error::{Error, Result};
use crate::sys::{self, php_stream, php_stream_context};
use crate::value::Value;

/// What PHP's warning says between the URL and the cause.
const CAPTION: &str = "Failed to open stream: ";

impl Stream {
    /// Opens anything that `fopen` can, with the default context. `open_basedir` and `allow_url_fopen` apply.
    ///
    /// What `fopen` would give as a warning is the error's message.
    pub fn open(php: Php<'_>, url: impl AsRef<[u8]>, mode: &str) -> io::Result<Self> {
        open(php, url.as_ref(), mode, default_context(php))
    }

    /// [`open`](Self::open) with a resource from `stream_context_create`.
    pub fn open_with(context: &Value<'_>, url: impl AsRef<[u8]>, mode: &str) -> io::Result<Self> {
        let invalid = || io::Error::new(ErrorKind::InvalidInput, "The context is not a stream context");
        open(context.php(), url.as_ref(), mode, context_of(context).ok_or_else(invalid)?)
    }
}

/// The context behind a value, which keeps it alive.
pub(super) fn context_of(value: &Value<'_>) -> Option<*mut php_stream_context> {
    // SAFETY: the tag says that it is a resource, whose type says what it points to.
    unsafe {
        let resource = (value.tag() == sys::IS_RESOURCE).then(|| &*value.pointer::<sys::zend_resource>())?;
        (resource.type_ == sys::php_le_stream_context()).then_some(resource.ptr.cast())
    }
}

/// `FG(default_context)`, made if need be. It lasts for the request.
pub(super) fn default_context(php: Php<'_>) -> *mut php_stream_context {
    // SAFETY: the token proves that the globals exist, and making a context only allocates.
    unsafe {
        #[cfg(not(php_zts))]
        let globals = &raw mut sys::file_globals;
        #[cfg(php_zts)]
        let globals =
            sys::ts_resource_ex(sys::file_globals_id, ptr::null_mut()).cast::<sys::php_file_globals>();
        if (*globals).default_context.is_null() {
            (*globals).default_context = php.allocating(usize::MAX, || sys::php_stream_context_alloc());
        }
        (*globals).default_context
    }
}

pub(super) fn open(
    php: Php<'_>,
    url: &[u8],
    mode: &str,
    context: *mut php_stream_context,
) -> io::Result<Stream> {
    let invalid = |text| io::Error::new(ErrorKind::InvalidInput, text);
    let url = CString::new(url).map_err(|_| invalid("Path must not contain any null bytes"))?;
    let mode = CString::new(mode).map_err(|_| invalid("Mode must not contain any null bytes"))?;
    if url.is_empty() {
        return Err(invalid("Path must not be empty"));
    }
    let warnings = wants_warnings(php, &url).then(Warnings::throw);
    let options = if warnings.is_some() { sys::REPORT_ERRORS as c_int } else { 0 };
    let (url, mode) = (url.as_ptr(), mode.as_ptr());
    // SAFETY: the strings and the context outlive the call, and a stream that it gives is new.
    let stream = unsafe {
        let stream: Result<*mut php_stream> = php
            .guarded(|| traced!(_php_stream_open_wrapper_ex(url, mode, options, ptr::null_mut(), context)));
        stream.map(|stream| (!stream.is_null()).then(|| Stream::adopt(stream)))
    };
    let is_throwing = warnings.is_some();
    drop(warnings);
    let stream = stream?;
    php.check().map_err(|error| {
        if is_throwing && error.is::<ErrorException>() { from_warning(&error) } else { error.into() }
    })?;
    stream.ok_or_else(|| io::Error::other(format!("{CAPTION}the wrapper refused the URL")))
}

/// A user wrapper's failure has no cause to report, and its code may warn or suspend a fiber as it likes.
fn wants_warnings(_: Php<'_>, url: &CStr) -> bool {
    let scheme = url.to_bytes().split(|&byte| byte == b':').next().unwrap_or_default();
    // SAFETY: the token proves that the globals exist. The table holds pointers to wrappers.
    unsafe {
        let table = sys::_php_stream_get_url_stream_wrappers_hash();
        let is_user = [scheme, &scheme.to_ascii_lowercase()]
            .into_iter()
            .find_map(|name| sys::zend_hash_str_find(table, name.as_ptr().cast(), name.len()).as_ref())
            .map(|found| (*(*found.value.ptr.cast::<sys::php_stream_wrapper>()).wops).label)
            .is_some_and(|label| !label.is_null() && CStr::from_ptr(label) == c"user-space");
        // With no frame, an exception would be fatal.
        !is_user && !(*eg()).current_execute_data.is_null()
    }
}

/// Turns warnings into exceptions, as `SplFileObject` does to learn why a URL did not open.
struct Warnings(sys::zend_error_handling);

impl Warnings {
    /// Fibers share the setting, so they do not switch meanwhile.
    fn throw() -> Self {
        // SAFETY: this is called with a token, and only sets globals.
        unsafe {
            let mut saved = mem::zeroed();
            sys::zend_fiber_switch_block();
            sys::zend_replace_error_handling(sys::EH_THROW, sys::zend_ce_error_exception, &mut saved);
            Self(saved)
        }
    }
}

impl Drop for Warnings {
    fn drop(&mut self) {
        // SAFETY: this undoes `throw`.
        unsafe {
            sys::zend_restore_error_handling(&mut self.0);
            sys::zend_fiber_switch_unblock();
        }
    }
}

/// The kind comes from the text, since `errno` has not survived the warning.
fn from_warning(warning: &Error) -> io::Error {
    let message = warning.to_string();
    let cause = format!("{} (os error", cause_of(&message));
    let system =
        (1..128).map(io::Error::from_raw_os_error).find(|error| error.to_string().starts_with(&cause));
    io::Error::new(system.map_or(ErrorKind::Other, |error| error.kind()), message)
}

/// A message without the function and the URL that PHP puts before the cause.
pub(super) fn cause_of(message: &str) -> &str {
    message.rsplit(CAPTION).next().unwrap_or(message)
}
