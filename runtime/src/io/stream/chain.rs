//! Runs a [`Filter`] in one of the engine's filter chains.
//!
//! A chain holds all the output of a call at once, and a few bytes of compressed input can stand for a
//! gigabyte. So where it safely can, this leaves input for the next read, or writes output straight to the stream.

use std::ffi::c_int;
use std::{io, mem, slice};

use super::Filter;
use super::attached::{self, serve};
use super::device::PIECE;
use super::failure::Failure;
use super::transfer::{self, SEEK_CUR};
use super::turn::{BATCH, Call, read_filters};
use crate::sys::{self, php_stream, php_stream_bucket_brigade as Brigade, php_stream_filter};

/// What one of the engine's filters stands for.
pub(super) enum State {
    Running(Running),
    /// The error waits for the script to read the output before it.
    Failing(Failure),
    /// An error or a panic has been reported.
    Failed,
}

/// A filter, and the input that it has yet to take.
pub(super) struct Running {
    filter: Box<dyn Filter>,
    backlog: Vec<u8>,
    /// How much of the backlog is taken already.
    taken: usize,
    /// The offset in the file at which the backlog ends, while that waits for the next read.
    waits_at: Option<i64>,
    has_had_input: bool,
    is_finished: bool,
}

impl Running {
    pub(super) fn new(filter: Box<dyn Filter>) -> Self {
        Self {
            filter,
            backlog: Vec::new(),
            taken: 0,
            waits_at: None,
            has_had_input: false,
            is_finished: false,
        }
    }

    fn offer(&mut self, input: &[u8]) {
        if self.taken * 2 >= self.backlog.len() {
            self.backlog.drain(..self.taken);
            self.taken = 0;
        }
        self.backlog.extend_from_slice(input);
        self.has_had_input |= !input.is_empty();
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
                call.output.truncate(before);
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
        if mem::replace(&mut self.is_finished, true) { Ok(()) } else { self.filter.finish(rest, output) }
    }
}

impl Call<'_> {
    /// Puts `incoming` through the filter, and returns how many bytes that was.
    unsafe fn process(
        &mut self,
        running: &mut Running,
        incoming: *mut Brigade,
        flags: u32,
    ) -> io::Result<usize> {
        let is_closing = flags & sys::PSFS_FLAG_FLUSH_CLOSE != 0;
        // Given no mode, PHP puts a filter in both directions. One that is never written to must add nothing.
        // SAFETY: the engine lends the brigade.
        let is_unused = !running.has_had_input && unsafe { (*incoming).head.is_null() };
        if is_unused && !self.is_reading() && self.has_reading_twin() {
            return Ok(0);
        }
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
            if end.is_some_and(|end| self.offset(SEEK_CUR) != Some(end + consumed as i64)) {
                running.taken += waiting;
            }
            if running.pump(self)? {
                running.waits_at = self.offset(SEEK_CUR);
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

/// Whether a Rust filter has cut the reading of a live stream short. The engine takes that for its end.
pub(super) unsafe fn has_failed(stream: *mut php_stream) -> bool {
    let has_failed = |key| attached::with(key, |state: &mut State| Ok(matches!(state, State::Failed)));
    // SAFETY: the caller's contract. Another extension's state is at no address that is a key here.
    unsafe { read_filters(stream).any(|link| has_failed((*link).abstract_.value.ptr).unwrap_or(false)) }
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
        let had_input = !(*incoming).head.is_null();
        let count = serve(stream, |php| {
            attached::with((*link).abstract_.value.ptr, |state: &mut State| {
                let mut call =
                    Call { php, stream, link, outgoing, output: Vec::new(), given: 0, quota: usize::MAX };
                let failure = match mem::replace(state, State::Failed) {
                    State::Running(mut running) => match call.process(&mut running, incoming, flags as u32) {
                        Ok(count) => {
                            *state = State::Running(running);
                            return Ok(Some(count));
                        }
                        Err(error) => Failure::new(error, &mut call)?,
                    },
                    State::Failing(failure) => failure,
                    State::Failed => return Ok(None),
                };
                while discard_first(incoming) {}
                // Only the call that appends a read filter asks how much it has consumed.
                let is_appending = call.is_reading() && !consumed.is_null();
                if let Some(failure) = failure.deliver(&call, flags as u32, is_appending, had_input)? {
                    *state = State::Failing(failure);
                }
                Ok(Some(0))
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
