//! The operations through which the engine uses a stream that Rust implements.

use std::ffi::{CStr, c_char, c_int};
use std::io::{self, ErrorKind, SeekFrom};
use std::{ptr, slice};

use super::attached::{self, serve};
use super::handle::in_use;
use super::transfer::{SEEK_CUR, SEEK_END, SEEK_SET};
use super::{pin, traced};
use crate::engine::Php;
use crate::error::Error;
use crate::sys::{self, php_stream};

/// A Rust stream, whatever its type.
pub(super) trait Device {
    fn abilities(&self) -> Abilities;
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize>;
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize>;
    fn flush(&mut self) -> io::Result<()>;
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64>;
    fn close(self: Box<Self>) -> io::Result<()>;
}

pub(super) struct Abilities {
    pub(super) reads: bool,
    pub(super) writes: bool,
    pub(super) seeks: bool,
}

/// The most that is copied for a device or a filter at a time. The engine's own buffers are never lent,
/// since PHP code that the author calls could move them.
pub(super) const PIECE: usize = 128 << 10;

const OPERATIONS: &sys::php_stream_ops = &sys::php_stream_ops {
    label: c"Rust".as_ptr(),
    read: Some(read),
    write: Some(write),
    flush: Some(flush),
    seek: Some(seek),
    close: Some(close),
    cast: None,
    stat: None,
    set_option: None,
};

/// A new stream, which holds the one reference to its resource.
pub(super) fn allocate(
    php: Php<'_>,
    mut device: Box<dyn Device>,
    mode: &CStr,
) -> io::Result<*mut php_stream> {
    let seeks = device.abilities().seeks;
    let position = if seeks { offset(device.seek(SeekFrom::Current(0))?)? } else { 0 };
    let (key, mode) = (attached::attach(php, device), mode.as_ptr());
    // SAFETY: this only allocates, and the stream is new.
    unsafe {
        let stream =
            php.allocating(usize::MAX, || traced!(_php_stream_alloc(OPERATIONS, key, ptr::null(), mode)));
        // Without its buffer, the engine passes on the length that `fread` was given.
        (*stream).flags |=
            sys::PHP_STREAM_FLAG_NO_BUFFER | if seeks { 0 } else { sys::PHP_STREAM_FLAG_NO_SEEK };
        (*stream).position = position;
        Ok(stream)
    }
}

fn offset(position: u64) -> io::Result<i64> {
    position.try_into().map_err(|_| io::Error::other("The position is too large for PHP"))
}

/// Runs an operation on the device of a live stream.
unsafe fn drive<R: Copy>(
    stream: *mut php_stream,
    operation: impl FnOnce(&mut dyn Device) -> io::Result<R>,
) -> Option<R> {
    // SAFETY: the engine calls the operations only during a request, and their frames own nothing.
    unsafe {
        serve(stream, |_| {
            attached::with((*stream).abstract_, |device: &mut Box<dyn Device>| operation(&mut **device))
        })
    }
}

/// Repeats an interrupted transfer of at most `length` bytes. `None` means that it would block.
fn transfer(length: usize, mut step: impl FnMut() -> io::Result<usize>) -> io::Result<Option<usize>> {
    loop {
        match step() {
            Ok(count) if count > length => return Err(io::Error::other("The stream miscounted its bytes")),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
            result => return result.map(Some),
        }
    }
}

unsafe extern "C" fn read(stream: *mut php_stream, destination: *mut c_char, length: usize) -> isize {
    // SAFETY: the stream is live. The destination has that length, unless it is in the stream's buffer and
    // PHP code has moved that.
    unsafe {
        let buffer_state = || ((*stream).readbuf, (*stream).readbuflen, (*stream).writepos);
        let count = drive(stream, |device| {
            let (before, mut bytes) = (buffer_state(), vec![0; length]);
            // After an error or a panic too, so that a loop on `feof` ends.
            let mut end = End(Some(stream));
            let count = transfer(length, || device.read(&mut bytes))?;
            if buffer_state() != before {
                return Err(in_use());
            }
            if count != Some(0) {
                end.0 = None;
                (*stream).set_eof(0);
            }
            ptr::copy_nonoverlapping(bytes.as_ptr(), destination.cast(), count.unwrap_or(0));
            Ok(count.unwrap_or(0))
        });
        count.map_or(-1, |count| count as isize)
    }
}

/// Marks the end of a pinned stream when it is dropped.
struct End(Option<*mut php_stream>);

impl Drop for End {
    fn drop(&mut self) {
        if let Some(stream) = self.0 {
            // SAFETY: the stream is pinned.
            unsafe { (*stream).set_eof(1) }
        }
    }
}

unsafe extern "C" fn write(stream: *mut php_stream, source: *const c_char, length: usize) -> isize {
    // SAFETY: the stream is live, and the source has that length until the engine's own loop over it ends.
    unsafe {
        let mut written = 0;
        loop {
            let count = drive(stream, |device| {
                let (start, rest) = (source.add(written).cast::<u8>(), length - written);
                let bytes = slice::from_raw_parts(start, rest.min(PIECE)).to_vec();
                Ok(transfer(bytes.len(), || device.write(&bytes))?.unwrap_or(0))
            });
            let Some(count) = count else { return -1 };
            written += count;
            // The engine comes back for the rest, but not for that of a filter which it is removing.
            if count == 0 || written == length || (*stream).writefilters.head.is_null() {
                return written as isize;
            }
        }
    }
}

unsafe extern "C" fn flush(stream: *mut php_stream) -> c_int {
    // SAFETY: the stream is live. Closing flushes it anyway.
    status(unsafe { pin::is_closing(stream) || drive(stream, |device| device.flush()).is_some() })
}

unsafe extern "C" fn seek(stream: *mut php_stream, by: i64, whence: c_int, position: *mut i64) -> c_int {
    let to = match whence {
        SEEK_CUR => Some(SeekFrom::Current(by)),
        SEEK_END => Some(SeekFrom::End(by)),
        SEEK_SET => by.try_into().ok().map(SeekFrom::Start),
        _ => None,
    };
    // SAFETY: the stream is live, and the engine passes a place for the position.
    unsafe {
        let reached = drive(stream, |device| {
            let reached = try_seek(device, to)?;
            // The engine drops what it has read ahead even after a failure, so the device must give that again.
            let ahead = (*stream).writepos - (*stream).readpos;
            if reached.is_none() && ahead > 0 && (*stream).readfilters.head.is_null() {
                try_seek(device, Some(SeekFrom::Current(-ahead)))?;
            }
            Ok(reached)
        });
        status(reached.flatten().map(|reached| *position = reached).is_some())
    }
}

/// `fseek` fails quietly, so only an exception is an error.
fn try_seek(device: &mut dyn Device, to: Option<SeekFrom>) -> io::Result<Option<i64>> {
    match to.map(|to| device.seek(to).and_then(offset)).transpose() {
        Err(error) if !Error::is_carried_by(&error) => Ok(None),
        result => result,
    }
}

unsafe extern "C" fn close(stream: *mut php_stream, _: c_int) -> c_int {
    // SAFETY: the stream is live, and this is its last operation.
    let closed = unsafe {
        serve(stream, |_| {
            attached::detach::<Box<dyn Device>>((*stream).abstract_).map_or(Ok(()), Device::close)
        })
    };
    status(closed.is_some())
}

fn status(has_succeeded: bool) -> c_int {
    if has_succeeded { 0 } else { -1 }
}
