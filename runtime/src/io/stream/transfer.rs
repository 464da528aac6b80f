//! Reading, writing and seeking a PHP stream.

use std::ffi::c_int;
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom, Write};
use std::slice;

use super::handle::{is_file, is_seekable};
use super::{Stream, chain};
use crate::engine::Php;
use crate::sys::{self, php_stream};
use crate::value::Value;

pub(super) const SEEK_SET: c_int = 0;
pub(super) const SEEK_CUR: c_int = 1;
pub(super) const SEEK_END: c_int = 2;

/// What `fill_buf` lends: a copy of the start of PHP's buffer, which any PHP code may change or free.
///
/// The bytes stay in PHP's buffer until they are consumed. Each call copies anew, and only about as much
/// as was consumed last time, so that short lines cost no more than their length.
pub(super) struct Window {
    bytes: Vec<u8>,
    size: usize,
    /// The position in the stream of the first byte that is lent and not consumed.
    position: i64,
}

impl Window {
    const SMALLEST: usize = 256;
    const LARGEST: usize = 64 << 10;
}

impl Default for Window {
    fn default() -> Self {
        Self { bytes: Vec::new(), size: Self::LARGEST, position: 0 }
    }
}

/// The unread part of a live stream's buffer, until PHP code runs.
unsafe fn buffered<'a>(stream: *mut php_stream) -> &'a [u8] {
    // SAFETY: the caller's contract.
    unsafe {
        match usize::try_from((*stream).writepos - (*stream).readpos) {
            Ok(length @ 1..) => {
                slice::from_raw_parts((*stream).readbuf.add((*stream).readpos as usize), length)
            }
            _ => &[],
        }
    }
}

/// Moves the unread part of a live stream's buffer to its start.
pub(super) unsafe fn compact(stream: *mut php_stream) {
    // SAFETY: the caller's contract. Both ranges are in the buffer.
    unsafe {
        let (start, length) = ((*stream).readpos as usize, buffered(stream).len());
        if start > 0 {
            (*stream).readbuf.copy_from((*stream).readbuf.add(start), length);
            ((*stream).readpos, (*stream).writepos) = (0, length as i64);
        }
    }
}

/// Why an operation on a pinned stream has just failed.
pub(super) unsafe fn failure(php: Php<'_>, stream: *mut php_stream, verb: &str) -> io::Error {
    let system = io::Error::last_os_error();
    // SAFETY: the caller's contract.
    unsafe {
        if is_file(stream) && (*stream).readfilters.head.is_null() && (*stream).writefilters.head.is_null() {
            return system;
        }
        timeout(php, stream).unwrap_or_else(|| io::Error::other(format!("Failed to {verb} the stream")))
    }
}

/// Why a pinned stream has moved no bytes, although it has not ended.
unsafe fn stall(php: Php<'_>, stream: *mut php_stream) -> io::Error {
    // SAFETY: the caller's contract.
    unsafe { timeout(php, stream) }
        .unwrap_or_else(|| io::Error::new(ErrorKind::WouldBlock, "The stream is not ready"))
}

/// The error for a pinned socket whose last operation timed out.
unsafe fn timeout(php: Php<'_>, stream: *mut php_stream) -> Option<io::Error> {
    let option = sys::PHP_STREAM_OPTION_META_DATA_API as c_int;
    // SAFETY: the caller's contract. The array is new, so the engine may add to it.
    let facts = unsafe {
        php.attempt_value(|facts| {
            (*facts).value.arr = sys::_zend_new_array(0);
            (*facts).u1.type_info = sys::IS_ARRAY_EX;
            sys::_php_stream_set_option(stream, option, 0, facts.cast());
        })
    };
    match facts {
        Ok(facts) => (facts.as_array()?.get("timed_out")?.as_bool()?)
            .then(|| io::Error::new(ErrorKind::TimedOut, "The stream timed out")),
        Err(error) => Some(error.into()),
    }
}

/// Checks a read from a pinned stream that gave nothing: that is fine only at the end.
unsafe fn check_end(php: Php<'_>, stream: *mut php_stream, has_failed: bool) -> io::Result<()> {
    // SAFETY: the caller's contract.
    unsafe {
        match (has_failed || chain::has_failed(stream), (*stream).eof()) {
            (true, _) => Err(failure(php, stream, "read from")),
            (false, 0) => Err(stall(php, stream)),
            (false, _) => Ok(()),
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the stream is pinned, and the engine writes at most `length` bytes.
        self.operate(|php, stream| unsafe {
            // Asked for more than it has, the engine would wait for the rest.
            let length = match buffered(stream).len() {
                0 => buffer.len(),
                ready => buffer.len().min(ready),
            };
            let start = buffer.as_mut_ptr().cast();
            let count = php.attempt(|| sys::_php_stream_read(stream, start, length))?;
            if count <= 0 && length > 0 {
                check_end(php, stream, count < 0)?;
            }
            Ok(count as usize)
        })
    }
}

impl BufRead for Stream {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let (mut bytes, size) = (std::mem::take(&mut self.window.bytes), self.window.size);
        // SAFETY: the stream is pinned, and its buffer is copied before any more PHP code runs.
        self.window.position = self.operate(|php, stream| unsafe {
            if buffered(stream).is_empty() {
                let status = php.attempt(|| sys::_php_stream_fill_read_buffer(stream, 1))?;
                if status != 0 || buffered(stream).is_empty() {
                    check_end(php, stream, status != 0)?;
                }
            }
            let ready = buffered(stream);
            bytes.clear();
            bytes.extend_from_slice(&ready[..ready.len().min(size)]);
            Ok((*stream).position)
        })?;
        self.window.bytes = bytes;
        Ok(&self.window.bytes)
    }

    fn consume(&mut self, amount: usize) {
        let start = self.window.position;
        let end = start.saturating_add(amount.min(self.window.bytes.len()) as i64);
        self.window.position = end;
        self.window.size = amount.saturating_mul(2).clamp(Window::SMALLEST, Window::LARGEST);
        let Some(stream) = self.raw() else { return };
        // SAFETY: the stream is open, and this stays within its buffer. PHP may have read on since `fill_buf`.
        unsafe {
            if (start..end).contains(&(*stream).position) {
                let step = (end - (*stream).position).min(buffered(stream).len() as i64);
                (*stream).readpos += step;
                (*stream).position += step;
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the stream is pinned, and the engine reads only those bytes.
        self.operate(|php, stream| unsafe {
            let is_filtered = !(*stream).writefilters.head.is_null();
            match php.attempt(|| sys::_php_stream_write(stream, bytes.as_ptr().cast(), bytes.len()))? {
                ..0 => Err(failure(php, stream, "write to")),
                // A filter is given everything, whatever it says it has consumed.
                _ if is_filtered || bytes.is_empty() => Ok(bytes.len()),
                0 => Err(stall(php, stream)),
                count => Ok(count as usize),
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        // SAFETY: the stream is pinned. A user stream keeps its object as its wrapper's data.
        self.operate(|php, stream| unsafe {
            if php.attempt(|| sys::_php_stream_flush(stream, 0))? == 0 {
                return Ok(());
            }
            // A user wrapper need not have the method, and then has nothing to flush.
            match Value::read(&raw const (*stream).wrapperdata).into_owned().as_object() {
                Some(wrapper) if !wrapper.responds_to("stream_flush")? => Ok(()),
                _ => Err(failure(php, stream, "flush")),
            }
        })
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let invalid = || io::Error::new(ErrorKind::InvalidInput, "The stream cannot seek to that position");
        let (offset, whence) = match to {
            SeekFrom::Start(offset) => (offset.try_into().map_err(|_| invalid())?, SEEK_SET),
            SeekFrom::Current(offset) => (offset, SEEK_CUR),
            SeekFrom::End(offset) => (offset, SEEK_END),
        };
        // SAFETY: the stream is pinned.
        self.operate(|php, stream| unsafe {
            // The engine goes forward in any stream, by reading.
            if !(is_seekable(stream) || matches!(to, SeekFrom::Current(0..))) {
                return Err(io::Error::new(ErrorKind::Unsupported, "The stream does not support seeking"));
            }
            if to != SeekFrom::Current(0)
                && php.attempt(|| sys::_php_stream_seek(stream, offset, whence))? != 0
            {
                return Err(invalid());
            }
            (*stream).position.try_into().map_err(|_| invalid())
        })
    }
}
