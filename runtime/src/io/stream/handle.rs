//! A stream resource, and the way to the engine's stream behind it.

use std::ffi::c_int;
use std::{fmt, io, ptr};

use super::pin::Pin;
use super::transfer::Window;
use crate::class::{Trace, Tracer};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::exceptions::TypeError;
use crate::error::{Error, Result};
use crate::sys::{self, php_stream, zend_resource};
use crate::value::{Held, HeldValue, Named, Type, Value};

/// A PHP stream: a file, a socket, `php://memory`, anything that `fopen` gives.
///
/// It implements [`Read`](io::Read), [`BufRead`](io::BufRead), [`Write`](io::Write) and [`Seek`](io::Seek)
/// on PHP's own buffer and position, so PHP carries on exactly where Rust stopped. It can be stored, on this
/// thread. Once PHP has closed the stream, or the request has ended, every operation is an error.
///
/// What a user wrapper or filter throws travels inside the `io::Error`, and `?` throws it again.
///
/// ```no_run
/// use std::io::BufRead;
/// use howdah::prelude::*;
/// use howdah::stream::Stream;
///
/// #[php_function]
/// fn first_line(mut stream: Stream) -> Result<String> {
///     let mut line = String::new();
///     stream.read_line(&mut line)?;
///     Ok(line)
/// }
/// ```
pub struct Stream {
    resource: HeldValue,
    pub(super) window: Window,
}

impl Stream {
    /// Takes over the reference that a new stream has to its resource.
    ///
    /// # Safety
    /// The engine has just made `stream`, in this request.
    pub(in crate::io) unsafe fn adopt(stream: *mut php_stream) -> Self {
        // SAFETY: the caller's contract. This is `php_stream_to_zval`.
        unsafe {
            (*stream).set___exposed(1);
            Self::of(Value::from_pointer((*stream).res, sys::IS_RESOURCE_EX))
        }
    }

    fn of(resource: Value<'_>) -> Self {
        Self { resource: Held::new(resource), window: Window::default() }
    }

    /// Whether the stream can still be used.
    pub fn is_open(&self) -> bool {
        self.raw().is_some()
    }

    /// Flushes the stream and closes it, as `fclose` does. Unlike dropping it, this reports what went wrong.
    pub fn close(mut self) -> io::Result<()> {
        // SAFETY: the stream is open.
        let flags = unsafe { (*self.open_parts()?.2).flags };
        if flags & sys::PHP_STREAM_FLAG_NO_FCLOSE != 0 {
            return Err(in_use());
        }
        let was_written = flags & sys::PHP_STREAM_FLAG_WAS_WRITTEN != 0;
        let flushed = if was_written { io::Write::flush(&mut self) } else { Ok(()) };
        flushed.and(self.free())
    }

    fn free(&self) -> io::Result<()> {
        let (php, _resource, stream) = self.open_parts()?;
        // SAFETY: the token proves that the globals exist.
        if u32::from(unsafe { (*eg()).flags }) & sys::EG_FLAGS_IN_RESOURCE_SHUTDOWN != 0 {
            // The engine is closing every stream, the newest first, and ignores requests to do so sooner.
            return Ok(());
        }
        // SAFETY: these are the options of `fclose`, which leave the resource to its holders.
        let status = unsafe {
            let persistent = if (*stream).is_persistent() != 0 { sys::PHP_STREAM_FREE_PERSISTENT } else { 0 };
            let options = sys::PHP_STREAM_FREE_KEEP_RSRC | sys::PHP_STREAM_FREE_CLOSE | persistent;
            php.attempt(|| sys::_php_stream_free(stream, options as c_int))?
        };
        if status == 0 { Ok(()) } else { Err(io::Error::other("The stream failed while closing")) }
    }

    /// Runs `operation` on the engine's stream, which stays alive whatever PHP code does meanwhile.
    pub(super) fn operate<R>(
        &self,
        operation: impl for<'r> FnOnce(Php<'r>, *mut php_stream) -> io::Result<R>,
    ) -> io::Result<R> {
        let (php, _resource, stream) = self.open_parts()?;
        // SAFETY: the stream is open. A file's `errno` goes into the error, so its notice is not needed.
        let pin = unsafe {
            Pin::new(stream, if is_file(stream) { sys::PHP_STREAM_FLAG_SUPPRESS_ERRORS } else { 0 })
        };
        let pin = pin.ok_or_else(in_use)?;
        let result = operation(php, stream);
        if !pin.was_closed() {
            return result;
        }
        drop(pin);
        result.and(self.free()).and(Err(closed()))
    }

    /// The engine's stream, if it is open. Any PHP code may free it.
    pub(super) fn raw(&self) -> Option<*mut php_stream> {
        self.open_parts().ok().map(|(.., stream)| stream)
    }

    fn open_parts(&self) -> io::Result<(Php<'_>, Value<'_>, *mut php_stream)> {
        if crate::engine::request::is_sealed() {
            return Err(io::Error::other("A stream cannot be used in a hook where PHP code cannot run"));
        }
        // SAFETY: a held value is there only while its request runs on this thread. Unlike `Php::with`,
        // this lets a buffered writer flush when the cycle collector drops it.
        let php = unsafe { Php::assume() };
        let resource = self.resource.get(php).ok_or_else(closed)?;
        let stream = stream_of(&resource).ok_or_else(closed)?;
        Ok((php, resource, stream))
    }
}

/// The stream behind a resource, if it is an open one.
fn stream_of(resource: &Value<'_>) -> Option<*mut php_stream> {
    // SAFETY: the value is a resource, whose type says what it points to.
    unsafe {
        let zend_resource { type_, ptr, .. } = *resource.pointer();
        (type_ == sys::php_file_le_stream() || type_ == sys::php_file_le_pstream()).then_some(ptr.cast())
    }
}

/// Whether a live stream is a file or a pipe.
pub(super) unsafe fn is_file(stream: *mut php_stream) -> bool {
    // SAFETY: the caller's contract.
    ptr::eq(unsafe { (*stream).ops }, &raw const sys::php_stream_stdio_ops)
}

/// Whether a live stream can go to any position.
pub(super) unsafe fn is_seekable(stream: *mut php_stream) -> bool {
    // SAFETY: the caller's contract.
    unsafe { (*(*stream).ops).seek.is_some() && (*stream).flags & sys::PHP_STREAM_FLAG_NO_SEEK == 0 }
}

pub(super) fn in_use() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "The stream is in use")
}

pub(super) fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::NotConnected, "The stream is closed")
}

impl<'a, 'r> FromPhp<'a, 'r> for Stream {
    const TYPE: Type = Type::RESOURCE;

    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        if value.tag() != sys::IS_RESOURCE {
            return Err(Error::wrong_type(&Type::RESOURCE, value));
        }
        stream_of(value).ok_or_else(|| Error::unmet(TypeError::CLASS, "must be an open stream resource"))?;
        Ok(Self::of(value.clone()))
    }
}

impl<'r> IntoPhp<'r> for Stream {
    const TYPE: Type = Type::RESOURCE;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.resource.into_php(php)
    }
}

impl<'r> IntoPhp<'r> for &Stream {
    const TYPE: Type = Type::RESOURCE;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.resource.require(php)
    }
}

/// Another handle to the same stream, with the same position.
impl Clone for Stream {
    fn clone(&self) -> Self {
        Self { resource: self.resource.clone(), window: Window::default() }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stream").field(&self.resource).finish()
    }
}

// SAFETY: it reports nothing, since the collector does not look into resources.
unsafe impl Trace for Stream {
    const MAY_HOLD_VALUES: bool = false;

    fn trace(&self, _: &mut Tracer<'_>) {}
}
