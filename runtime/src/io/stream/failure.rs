//! Passes on what a filter gave before its error, and then fails.
//!
//! When a filter fails, the engine drops its output and leaves unread what the stream's buffer holds.

use std::io;

use super::attached::report;
use super::handle::is_seekable;
use super::transfer::SEEK_END;
use super::turn::Call;
use crate::sys;

/// A filter's error.
pub(super) struct Failure {
    error: io::Error,
    /// Whether the engine has since ended a read, so that a further call is for what follows the error.
    is_due: bool,
}

impl Failure {
    /// Passes on the output that `call` has gathered.
    pub(super) fn new(error: io::Error, call: &mut Call<'_>) -> io::Result<Self> {
        if call.php.is_halting() || call.spill().is_err() {
            return Err(error);
        }
        Ok(Self { error, is_due: false })
    }

    /// Fails, unless that would lose output. Then it waits for a later call if there is sure to be one, and
    /// else reports the error now and ends the stream after that output.
    pub(super) fn deliver(
        self,
        call: &Call<'_>,
        flags: u32,
        is_appending: bool,
        had_input: bool,
    ) -> io::Result<Option<Self>> {
        let stream = call.stream;
        // SAFETY: the call's stream is pinned. While a filter is appended, the buffer holds its input.
        unsafe {
            let is_buffered = call.is_reading() && !is_appending && (*stream).readpos < (*stream).writepos;
            if self.is_due || call.given == 0 && !is_buffered {
                return Err(self.error);
            }
            if call.can_wait(flags & sys::PSFS_FLAG_FLUSH_CLOSE != 0) && is_seekable(stream) {
                // The engine reads on until it has enough, or finds no input.
                call.offset(SEEK_END);
                (*stream).set_eof(0);
                return Ok(Some(Self { is_due: !had_input, ..self }));
            }
            report(call.php, self.error);
            if call.is_reading() {
                (*stream).set_eof(1);
            }
        }
        Ok(None)
    }
}
