//! One call of a filter by the engine, and where its output goes.

use std::ffi::c_int;
use std::{io, iter, mem, ptr};

use super::device::PIECE;
use super::handle::{is_file, is_seekable};
use super::transfer;
use crate::engine::Php;
use crate::engine::globals::pg;
use crate::sys::{self, php_stream, php_stream_bucket_brigade as Brigade, php_stream_filter};

/// How much output is gathered before it is passed on.
pub(super) const BATCH: usize = 1 << 20;

/// One call from the engine. Its pointers are live throughout, since the stream is pinned.
pub(super) struct Call<'r> {
    pub(super) php: Php<'r>,
    pub(super) stream: *mut php_stream,
    pub(super) link: *mut php_stream_filter,
    pub(super) outgoing: *mut Brigade,
    pub(super) output: Vec<u8>,
    /// How much is in `outgoing`, and at how much the rest of the input waits for the next call.
    pub(super) given: usize,
    pub(super) quota: usize,
}

impl Call<'_> {
    pub(super) fn is_reading(&self) -> bool {
        // SAFETY: see the struct.
        unsafe { ptr::eq((*self.link).chain, &raw const (*self.stream).readfilters) }
    }

    /// Whether the engine is sure to come back if told that the stream has not ended. Other filters would
    /// end early, and `feof` asks sockets and user streams directly.
    pub(super) fn can_wait(&self, is_closing: bool) -> bool {
        // SAFETY: see the struct.
        unsafe {
            let (stream, link) = (self.stream, &*self.link);
            let in_memory = [&raw const sys::php_stream_memory_ops, &raw const sys::php_stream_temp_ops];
            let is_local = is_file(stream) || in_memory.contains(&(*stream).ops);
            let is_being_removed = is_closing && (*stream).eof() == 0;
            self.is_reading() && is_local && link.prev.is_null() && link.next.is_null() && !is_being_removed
        }
    }

    pub(super) fn choose_quota(&mut self, is_closing: bool) {
        if self.can_wait(is_closing) {
            // SAFETY: see the struct. The next read from a pipe may block, so that waits only to stay within the limit.
            self.quota = if unsafe { is_seekable(self.stream) } { BATCH } else { memory_limit(self.php) / 8 };
        }
    }

    /// Whether a filter of the same kind is reading the stream.
    pub(super) fn has_reading_twin(&self) -> bool {
        // SAFETY: see the struct.
        unsafe { read_filters(self.stream).any(|other| (*other).fops == (*self.link).fops) }
    }

    /// Moves the file or the memory under the chain to `whence`, and says where that is. The stream's own
    /// position counts filtered bytes.
    pub(super) fn offset(&self, whence: c_int) -> Option<i64> {
        let (stream, mut offset) = (self.stream, 0);
        // SAFETY: see the struct. Input waits only in local streams, whose seeks run no PHP code.
        unsafe {
            let (seek, eof) = ((*(*stream).ops).seek.filter(|_| is_seekable(stream))?, (*stream).eof());
            let status = seek(stream, 0, whence, &mut offset);
            (*stream).set_eof(eof);
            (status == 0).then_some(offset)
        }
    }

    /// Gets a full batch out of the way.
    pub(super) fn spill(&mut self) -> io::Result<()> {
        let stream = self.stream;
        // SAFETY: see the struct. With nothing read ahead, the engine's own write is this loop.
        unsafe {
            let is_direct = !self.is_reading()
                && (*self.link).next.is_null()
                && self.given == 0
                && (*stream).readpos == (*stream).writepos;
            let Some(write) = (*(*stream).ops).write.filter(|_| is_direct) else { return self.give() };
            // Taken, so that a failure leaves nothing to be written twice.
            let mut output = mem::take(&mut self.output);
            let mut rest = &output[..];
            while !rest.is_empty() {
                let count =
                    self.php.attempt(|| write(stream, rest.as_ptr().cast(), rest.len().min(PIECE)))?;
                if count <= 0 {
                    return Err(transfer::failure(self.php, stream, "write to"));
                }
                (*stream).position += count as i64;
                rest = rest.get(count as usize..).unwrap_or_default();
            }
            output.clear();
            self.output = output;
        }
        Ok(())
    }

    /// Moves the output into a bucket.
    pub(super) fn give(&mut self) -> io::Result<()> {
        let (stream, outgoing, length) = (self.stream, self.outgoing, self.output.len());
        if length == 0 {
            return Ok(());
        }
        // SAFETY: see the struct. The bucket owns its bytes, and the brigade owns the bucket.
        unsafe {
            // Some builds let allocations through, and kill the process at twice the limit.
            if length >= BATCH && sys::zend_memory_usage(true).saturating_add(length) > memory_limit(self.php)
            {
                return Err(io::Error::new(
                    io::ErrorKind::OutOfMemory,
                    "The filter's output exceeds memory_limit",
                ));
            }
            let bytes = self.php.alloc(length);
            ptr::copy_nonoverlapping(self.output.as_ptr(), bytes.cast(), length);
            let append = || {
                sys::php_stream_bucket_append(
                    outgoing,
                    sys::php_stream_bucket_new(stream, bytes.cast(), length, 1, 0),
                )
            };
            self.php.allocating(size_of::<sys::php_stream_bucket>(), append);
        }
        self.given += length;
        self.output.clear();
        Ok(())
    }
}

/// The filters that read a live stream, until PHP code runs.
pub(super) unsafe fn read_filters(stream: *mut php_stream) -> impl Iterator<Item = *mut php_stream_filter> {
    let existing = |link: *mut php_stream_filter| (!link.is_null()).then_some(link);
    // SAFETY: the caller's contract.
    unsafe { iter::successors(existing((*stream).readfilters.head), move |link| existing((**link).next)) }
}

/// No limit is -1, the largest `usize`.
fn memory_limit(_: Php<'_>) -> usize {
    // SAFETY: the token proves that the globals exist.
    unsafe { (*pg()).memory_limit as usize }
}
