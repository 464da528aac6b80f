//! Wakes PHP's thread. Unlike a condition variable, a wait on a descriptor also ends when a signal arrives.

use std::io::{self, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

pub(super) struct Bell {
    /// A count and not a flag, so that a wait within a wait hides no ring from the outer one.
    rings: AtomicU64,
    is_heard: AtomicBool,
    ear: UnixStream,
    rope: UnixStream,
}

impl Bell {
    pub(super) fn new() -> io::Result<Self> {
        let (ear, rope) = socket_pair()?;
        Ok(Self { rings: AtomicU64::new(0), is_heard: AtomicBool::new(false), ear, rope })
    }

    pub(super) fn ring(&self) {
        self.rings.fetch_add(1, SeqCst);
        if self.is_heard.load(SeqCst) {
            pull(&self.rope);
        }
    }

    pub(super) fn rings(&self) -> u64 {
        self.rings.load(SeqCst)
    }

    /// Sleeps until the count differs from `seen`, for `limit` at most. Returns whether a signal ended that.
    pub(super) fn sleep(&self, seen: u64, limit: Duration) -> bool {
        let mut watch = libc::pollfd { fd: self.ear.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        let milliseconds = limit.as_micros().div_ceil(1000).try_into().unwrap_or(i32::MAX);
        self.is_heard.store(true, SeqCst);
        // SAFETY: there is one entry.
        let has_failed = self.rings() == seen && unsafe { libc::poll(&mut watch, 1, milliseconds) } < 0;
        let was_signalled = has_failed && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted;
        self.is_heard.store(false, SeqCst);
        if watch.revents != 0 {
            drain(watch.fd);
        }
        was_signalled
    }
}

/// An end to wait on, and one to [`pull`].
pub(super) fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let (ear, rope) = UnixStream::pair()?;
    rope.set_nonblocking(true)?;
    Ok((ear, rope))
}

/// Makes the other end readable. If this fails, it is readable already or closed.
pub(super) fn pull(mut rope: &UnixStream) {
    let _ = rope.write(b"!");
}

/// Undoes every [`pull`] so far.
pub(super) fn drain(ear: RawFd) {
    let mut bytes = [0_u8; 256];
    // SAFETY: the buffer has that length.
    while unsafe { libc::recv(ear, bytes.as_mut_ptr().cast(), bytes.len(), libc::MSG_DONTWAIT) } == 256 {}
}
