//! Readers and writers, on their way to becoming PHP streams.

use std::fmt;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};

use super::Stream;
use super::device::{self, Abilities, Device};
use super::file_like::FileLike;
use crate::convert::IntoPhp;
use crate::engine::Php;
use crate::error::Result;
use crate::value::{Type, Value};

/// A reader or a writer that PHP receives as a stream resource.
///
/// An `io::Error` makes the PHP function warn and fail, as with PHP's own streams. One that was made from an
/// [`Error`](crate::Error) is thrown. The value is dropped when PHP closes the stream.
///
/// ```no_run
/// use std::io::{self, Read};
/// use howdah::prelude::*;
/// use howdah::stream::NativeStream;
///
/// #[php_function]
/// fn zeros(length: u64) -> NativeStream {
///     NativeStream::reader(io::repeat(0).take(length))
/// }
/// ```
pub struct NativeStream(pub(super) Box<dyn Device>);

impl NativeStream {
    /// A stream that can only be read. `fread` gives what one `read` does, which may be short, as from a socket.
    pub fn reader(reader: impl Read + 'static) -> Self {
        Self::builder(reader).readable().build()
    }

    /// A stream that is read as a file is, such as a decoder's.
    ///
    /// `fread` is short only at the end, on `WouldBlock`, or before an error, which the next call reports.
    /// `fseek` goes any way forward, and at least 64 KB back from the furthest point that was read.
    pub fn file_like(reader: impl Read + 'static) -> Self {
        Self::builder(FileLike::new(reader)).readable().seekable().build()
    }

    /// A stream that can only be written. It is flushed when it is closed.
    pub fn writer(writer: impl Write + 'static) -> Self {
        Self::builder(writer).writable().build()
    }

    /// Starts a stream with any mix of abilities.
    pub fn builder<T: 'static>(inner: T) -> StreamBuilder<T> {
        StreamBuilder { inner, read: None, write: None, flush: None, seek: None, close: None }
    }

    /// Makes the resource now, to pass it to PHP code or to keep a handle.
    pub fn open(self, php: Php<'_>) -> io::Result<Stream> {
        let mode = match self.0.abilities() {
            Abilities { reads: true, writes: true, .. } => c"r+b",
            Abilities { writes: true, .. } => c"wb",
            _ => c"rb",
        };
        // SAFETY: the stream is new.
        device::allocate(php, self.0, mode).map(|stream| unsafe { Stream::adopt(stream) })
    }
}

impl<'r> IntoPhp<'r> for NativeStream {
    const TYPE: Type = Type::RESOURCE;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.open(php).into_php(php)
    }
}

impl fmt::Debug for NativeStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NativeStream").finish_non_exhaustive()
    }
}

/// Says what PHP may do with a [`NativeStream`].
///
/// ```no_run
/// use std::io::Cursor;
/// use howdah::prelude::*;
/// use howdah::stream::NativeStream;
///
/// #[php_function]
/// fn scratch() -> NativeStream {
///     NativeStream::builder(Cursor::new(Vec::new())).readable().writable().seekable().build()
/// }
/// ```
#[must_use = "call `build`"]
#[allow(clippy::type_complexity)]
pub struct StreamBuilder<T> {
    inner: T,
    read: Option<fn(&mut T, &mut [u8]) -> io::Result<usize>>,
    write: Option<fn(&mut T, &[u8]) -> io::Result<usize>>,
    flush: Option<fn(&mut T) -> io::Result<()>>,
    seek: Option<fn(&mut T, SeekFrom) -> io::Result<u64>>,
    close: Option<Box<dyn FnOnce(T) -> io::Result<()>>>,
}

impl<T: 'static> StreamBuilder<T> {
    /// Allows `fread` and its like.
    pub fn readable(self) -> Self
    where
        T: Read,
    {
        Self { read: Some(T::read), ..self }
    }

    /// Allows `fwrite` and `fflush`.
    pub fn writable(self) -> Self
    where
        T: Write,
    {
        Self { write: Some(T::write), flush: Some(T::flush), ..self }
    }

    /// Allows `fseek` and `rewind`.
    pub fn seekable(self) -> Self
    where
        T: Seek,
    {
        Self { seek: Some(T::seek), ..self }
    }

    /// Hands the value to `close` when the stream is closed, after a last flush: to end an encoder's frame, say.
    pub fn on_close(self, close: impl FnOnce(T) -> io::Result<()> + 'static) -> Self {
        Self { close: Some(Box::new(close)), ..self }
    }

    /// The stream.
    pub fn build(self) -> NativeStream {
        NativeStream(Box::new(self))
    }
}

fn unable(what: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, format!("Stream is not {what}"))
}

impl<T> Device for StreamBuilder<T> {
    fn abilities(&self) -> Abilities {
        Abilities { reads: self.read.is_some(), writes: self.write.is_some(), seeks: self.seek.is_some() }
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read.ok_or_else(|| unable("readable"))?(&mut self.inner, buffer)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write.ok_or_else(|| unable("writable"))?(&mut self.inner, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flush.map_or(Ok(()), |flush| flush(&mut self.inner))
    }

    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.seek.ok_or_else(|| unable("seekable"))?(&mut self.inner, to)
    }

    fn close(mut self: Box<Self>) -> io::Result<()> {
        let flushed = self.flush();
        let Self { inner, close, .. } = *self;
        flushed.and(close.map_or(Ok(()), |close| close(inner)))
    }
}
