//! Runs a [`Filter`] in one of the engine's filter chains.
//!
//! A chain holds all the output of a call at once, and a few bytes of compressed input can stand for a
//! gigabyte. So where it safely can, this leaves input for the next read, or writes output straight to the stream.

use std::ffi::c_int;
use std::{io, ptr, slice};

use super::attached::{self, serve};
use super::device::PIECE;
use super::handle::{is_file, is_seekable};
use super::{Filter, transfer};
use crate::engine::Php;
use crate::engine::globals::pg;
use crate::sys::{self, php_stream, php_stream_bucket_brigade as Brigade, php_stream_filter};

/// How much output is gathered before it is passed on.
const BATCH: usize = 1 << 20;

/// A filter, and the input that it has yet to take.
pub(super) struct Running {
    filter: Box<dyn Filter>,
    backlog: Vec<u8>,
    /// How much of the backlog is taken already.
    taken: usize,
    /// The offset in the file at which the backlog ends, while that waits for the next read.
    waits_at: Option<i64>,
    is_finished: bool,
}

impl Running {
    pub(super) fn new(filter: Box<dyn Filter>) -> Self {
        Self { filter, backlog: Vec::new(), taken: 0, waits_at: None, is_finished: false }
    }

    fn offer(&mut self, input: &[u8]) {
        if self.taken * 2 >= self.backlog.len() {
            self.backlog.drain(..self.taken);
            self.taken = 0;
        }
        self.backlog.extend_from_slice(input);
        self.is_finished &= input.is_empty();
    }

    /// Works through the backlog. Returns whether it stopped because the call has given enough.
    fn pump(&mut self, call: &mut Call<'_>) -> io::Result<bool> {
        while self.taken < self.backlog.len() {
            if call.given >= call.quota {
                return Ok(true);
            }
            let (input, before) = (&self.backlog[self.taken..], call.output.len());
            let taken = self.filter.filter(input, &mut call.output)?;
            if taken > input.len() {
                return Err(io::Error::other("The filter miscounted its bytes"));
            }
            if taken == 0 && call.output.len() == before {
                break;
            }
            self.taken += taken;
            if call.output.len() >= BATCH {
                call.spill()?;
            }
        }
        Ok(false)
    }

    fn finish(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        let rest = &self.backlog[self.taken..];
        self.taken = self.backlog.len();
        if std::mem::replace(&mut self.is_finished, true) { Ok(()) } else { self.filter.finish(rest, output) }
    }
}

/// One call from the engine. Its pointers are live throughout, since the stream is pinned.
struct Call<'r> {
    php: Php<'r>,
    stream: *mut php_stream,
    link: *mut php_stream_filter,
    outgoing: *mut Brigade,
    output: Vec<u8>,
    /// How much is in `outgoing`, and at how much the rest of the input waits for the next call.
    given: usize,
    quota: usize,
}

impl Call<'_> {
    fn is_reading(&self) -> bool {
        // SAFETY: see the struct.
        unsafe { ptr::eq((*self.link).chain, &raw const (*self.stream).readfilters) }
    }

    /// Input can wait only if the engine is sure to come back for it. Other filters would end early, and
    /// `feof` asks sockets and user streams directly.
    fn choose_quota(&mut self, is_closing: bool) {
        // SAFETY: see the struct.
        unsafe {
            let (stream, link) = (self.stream, &*self.link);
            let in_memory = [&raw const sys::php_stream_memory_ops, &raw const sys::php_stream_temp_ops];
            let is_local = is_file(stream) || in_memory.contains(&(*stream).ops);
            let is_being_removed = is_closing && (*stream).eof() == 0;
            if self.is_reading()
                && is_local
                && link.prev.is_null()
                && link.next.is_null()
                && !is_being_removed
            {
                // The next read from a pipe may block, so that waits only to stay within the limit.
                self.quota = if is_seekable(stream) { BATCH } else { memory_limit(self.php) / 8 };
            }
        }
    }

    /// Where the file or the memory under the chain is. The stream's own position counts filtered bytes.
    fn offset(&self) -> Option<i64> {
        let (stream, mut offset) = (self.stream, 0);
        // SAFETY: see the struct. Input waits only in local streams, whose seeks run no PHP code.
        unsafe {
            let (seek, eof) = ((*(*stream).ops).seek.filter(|_| is_seekable(stream))?, (*stream).eof());
            let status = seek(stream, 0, transfer::SEEK_CUR, &mut offset);
            (*stream).set_eof(eof);
            (status == 0).then_some(offset)
        }
    }

    /// Gets a full batch out of the way.
    fn spill(&mut self) -> io::Result<()> {
        let stream = self.stream;
        // SAFETY: see the struct. With nothing read ahead, the engine's own write is this loop.
        unsafe {
            let is_direct = !self.is_reading()
                && (*self.link).next.is_null()
                && self.given == 0
                && (*stream).readpos == (*stream).writepos;
            let Some(write) = (*(*stream).ops).write.filter(|_| is_direct) else { return self.give() };
            let mut rest = &self.output[..];
            while !rest.is_empty() {
                let count =
                    self.php.attempt(|| write(stream, rest.as_ptr().cast(), rest.len().min(PIECE)))?;
                if count <= 0 {
                    return Err(transfer::failure(self.php, stream, "write to"));
                }
                (*stream).position += count as i64;
                rest = rest.get(count as usize..).unwrap_or_default();
            }
        }
        self.output.clear();
        Ok(())
    }

    /// Moves the output into a bucket.
    fn give(&mut self) -> io::Result<()> {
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

    /// Puts `incoming` through the filter, and returns how many bytes that was.
    unsafe fn process(
        &mut self,
        running: &mut Running,
        incoming: *mut Brigade,
        flags: u32,
    ) -> io::Result<usize> {
        let is_closing = flags & sys::PSFS_FLAG_FLUSH_CLOSE != 0;
        self.choose_quota(is_closing);
        let (mut consumed, waiting) = (0, running.backlog.len() - running.taken);
        // SAFETY: see the struct. A bucket that is read may point into the stream's buffer, so it is copied
        // before the author's code runs. One that is written may be a whole mapped file.
        unsafe {
            while let Some(&sys::php_stream_bucket { buf, buflen, .. }) = (*incoming).head.as_ref() {
                for start in (0..buflen).step_by(PIECE) {
                    running.offer(slice::from_raw_parts(buf.add(start).cast(), PIECE.min(buflen - start)));
                    if !self.is_reading() {
                        running.pump(self)?;
                    }
                }
                consumed += buflen;
                discard_first(incoming);
            }
            // A seek discards what was read ahead, and waiting input is part of that.
            let end = running.waits_at.take().filter(|_| (*self.link).prev.is_null());
            if end.is_some_and(|end| self.offset() != Some(end + consumed as i64)) {
                running.taken += waiting;
            }
            if running.pump(self)? {
                running.waits_at = self.offset();
                (*self.stream).set_eof(0);
            } else if is_closing || self.is_reading() && (*self.stream).eof() != 0 {
                // A filter that is appended after the last read is never told that the stream has ended.
                running.finish(&mut self.output)?;
            } else if flags & sys::PSFS_FLAG_FLUSH_INC != 0 {
                running.filter.flush(&mut self.output)?;
            }
            if is_closing && self.is_reading() {
                // When a filter is removed, older versions do this wrongly, and repeat what was read already.
                transfer::compact(self.stream);
            }
        }
        self.give().map(|()| consumed)
    }
}

/// No limit is -1, the largest `usize`.
fn memory_limit(_: Php<'_>) -> usize {
    // SAFETY: the token proves that the globals exist.
    unsafe { (*pg()).memory_limit as usize }
}

/// Frees the first bucket of a live brigade, and returns whether there was one.
unsafe fn discard_first(brigade: *mut Brigade) -> bool {
    // SAFETY: the caller's contract.
    unsafe {
        let bucket = (*brigade).head;
        if !bucket.is_null() {
            sys::php_stream_bucket_unlink(bucket);
            sys::php_stream_bucket_delref(bucket);
        }
        !bucket.is_null()
    }
}

pub(super) unsafe extern "C" fn run(
    stream: *mut php_stream,
    link: *mut php_stream_filter,
    incoming: *mut Brigade,
    outgoing: *mut Brigade,
    consumed: *mut usize,
    flags: c_int,
) -> sys::php_stream_filter_status_t {
    // SAFETY: the engine calls this, with a filter that `create` made.
    unsafe {
        let count = serve(stream, |php| {
            attached::with((*link).abstract_.value.ptr, |state: &mut Option<Running>| {
                // After an error or a panic it is not put back, and has been reported once.
                let Some(mut running) = state.take() else { return Ok(None) };
                let mut call =
                    Call { php, stream, link, outgoing, output: Vec::new(), given: 0, quota: usize::MAX };
                let count = call.process(&mut running, incoming, flags as u32)?;
                *state = Some(running);
                Ok(Some(count))
            })
        });
        let Some(count) = count.flatten() else {
            while discard_first(incoming) || discard_first(outgoing) {}
            return sys::PSFS_ERR_FATAL;
        };
        if let Some(consumed) = consumed.as_mut() {
            *consumed += count;
        }
        // A flush goes on to the next filter only after `PASS_ON`.
        if (*outgoing).head.is_null() && flags == 0 { sys::PSFS_FEED_ME } else { sys::PSFS_PASS_ON }
    }
}
