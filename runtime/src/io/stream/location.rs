//! What a wrapper is asked about, and what it can say of it.

use std::ffi::{CStr, CString};
use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Stream;
use super::open::{self, context_of, default_context};
use crate::convert::FromPhpOwned;
use crate::engine::Php;
use crate::error::Result;
use crate::sys::{self, php_stream_context};
use crate::value::{Value, counted};

/// A URL that a [`Wrapper`](super::Wrapper) is asked about, with the stream context that came with it.
#[derive(Debug)]
pub struct Location<'r> {
    url: Vec<u8>,
    /// A context resource, or `null`.
    context: Value<'r>,
}

impl<'r> Location<'r> {
    /// # Safety
    /// The context is live or null.
    pub(super) unsafe fn new(php: Php<'r>, url: &CStr, context: *mut php_stream_context) -> Self {
        // SAFETY: the caller's contract. The value gets a reference of its own.
        let context = unsafe {
            context.as_ref().map_or(Value::null(php), |context| {
                counted::retain(context.res);
                Value::from_pointer(context.res, sys::IS_RESOURCE_EX)
            })
        };
        Self { url: url.to_bytes().to_vec(), context }
    }

    /// The request's token.
    pub fn php(&self) -> Php<'r> {
        self.context.php()
    }

    /// The whole URL.
    pub fn url(&self) -> &[u8] {
        &self.url
    }

    /// What follows `scheme://`.
    pub fn path(&self) -> &[u8] {
        let after_colon = self.url.splitn(2, |&byte| byte == b':').last().unwrap_or_default();
        after_colon.strip_prefix(b"//").unwrap_or(after_colon)
    }

    /// `$options[$wrapper][$name]` of the context, if that is set.
    pub fn option<T: FromPhpOwned<'r>>(&self, wrapper: &str, name: &str) -> Result<Option<T>> {
        let keys = (CString::new(wrapper)?, CString::new(name)?);
        let Some(context) = context_of(&self.context) else { return Ok(None) };
        // SAFETY: the context is live, and the option is copied before any PHP code runs.
        let value = unsafe {
            let found = sys::php_stream_context_get_option(context, keys.0.as_ptr(), keys.1.as_ptr());
            (!found.is_null()).then(|| Value::read(found).into_owned())
        };
        let about = |error: crate::error::Error| error.about(format!("Context option {wrapper}.{name}"));
        value.map(|value| value.into_rust().map_err(about)).transpose()
    }

    /// [`Stream::open`] with the same context, for a wrapper that is a layer over others.
    pub fn open(&self, url: impl AsRef<[u8]>, mode: &str) -> io::Result<Stream> {
        let context = context_of(&self.context).unwrap_or_else(|| default_context(self.php()));
        open::open(self.php(), url.as_ref(), mode, context)
    }
}

/// What `stat`, `file_exists` and their like learn about a URL.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Metadata {
    /// Whether it is a directory, not a file.
    pub is_directory: bool,
    /// The length in bytes.
    pub size: u64,
    /// The permission bits, as for `chmod`.
    pub permissions: u32,
    /// When it last changed.
    pub modified: SystemTime,
}

impl Metadata {
    /// A file that anyone may read and write.
    pub fn file(size: u64) -> Self {
        Self { is_directory: false, size, permissions: 0o666, modified: UNIX_EPOCH }
    }

    /// A directory that anyone may use.
    pub fn directory() -> Self {
        Self { is_directory: true, permissions: 0o777, ..Self::file(0) }
    }

    pub(super) fn to_stat(self) -> sys::php_stream_statbuf {
        let kind = if self.is_directory { 0o040_000 } else { 0o100_000 };
        let seconds = match self.modified.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_secs() as i64,
            Err(before) => 0_i64.saturating_sub_unsigned(before.duration().as_secs()),
        };
        // SAFETY: it is all numbers.
        let mut stat: sys::php_stream_statbuf = unsafe { std::mem::zeroed() };
        stat.sb.st_mode = (kind | self.permissions & 0o7777) as _;
        stat.sb.st_nlink = 1;
        stat.sb.st_size = self.size.try_into().unwrap_or(i64::MAX);
        #[cfg(not(target_vendor = "apple"))]
        let times = [&mut stat.sb.st_atim, &mut stat.sb.st_mtim, &mut stat.sb.st_ctim];
        #[cfg(target_vendor = "apple")]
        let times = [&mut stat.sb.st_atimespec, &mut stat.sb.st_mtimespec, &mut stat.sb.st_ctimespec];
        times.into_iter().for_each(|time| time.tv_sec = seconds);
        stat
    }
}
