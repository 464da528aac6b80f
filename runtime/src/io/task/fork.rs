//! Keeps a forked child away from its parent's runtime.

use std::process;

use crate::error::{Error, Result};

/// The process that made something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Owner(u32);

impl Owner {
    pub(super) fn this_process() -> Self {
        Self(process::id())
    }

    pub(super) fn is_this_process(self) -> bool {
        self == Self::this_process()
    }

    pub(super) fn check(self) -> Result<()> {
        if self.is_this_process() {
            Ok(())
        } else {
            Err(Error::misuse("The operation was started before a fork, and goes on only in the parent"))
        }
    }
}

pub(super) use pollers::{forget_pollers, keeping_pollers_from_children};

/// A child shares its parent's epoll instance. If it dropped an inherited socket, the parent would get no
/// more events for it, and if it opened one, the parent would get events with the child's pointers in them.
/// So a child's descriptors for the instance are made to point to something else.
#[cfg(target_os = "linux")]
mod pollers {
    use std::ffi::c_int;
    use std::fs;
    use std::sync::Once;
    use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

    static POLLERS: [AtomicI32; 8] = [const { AtomicI32::new(-1) }; 8];

    /// Tokio does not tell its descriptors, so they are those that appear while `start` runs.
    pub(in super::super) fn keeping_pollers_from_children<R, E>(start: fn() -> Result<R, E>) -> Result<R, E> {
        static REGISTERED: Once = Once::new();
        // SAFETY: the handler makes only system calls. The C library forgets it if this library is unloaded.
        REGISTERED.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(disconnect)) });
        let before = open_pollers();
        let runtime = start()?;
        let new = open_pollers().into_iter().filter(|descriptor| !before.contains(descriptor));
        POLLERS.iter().zip(new).for_each(|(slot, descriptor)| slot.store(descriptor, Relaxed));
        Ok(runtime)
    }

    pub(in super::super) fn forget_pollers() {
        POLLERS.iter().for_each(|slot| slot.store(-1, Relaxed));
    }

    fn open_pollers() -> Vec<c_int> {
        let is_poller = |entry: &fs::DirEntry| {
            fs::read_link(entry.path()).is_ok_and(|target| target.as_os_str() == "anon_inode:[eventpoll]")
        };
        let entries = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten().filter(is_poller);
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
    }

    unsafe extern "C" fn disconnect() {
        for descriptor in POLLERS.iter().map(|slot| slot.swap(-1, Relaxed)).filter(|&found| found >= 0) {
            // SAFETY: the number stays taken, by a descriptor on which every epoll call fails.
            unsafe {
                let inert = libc::eventfd(0, libc::EFD_CLOEXEC);
                libc::dup3(inert, descriptor, libc::O_CLOEXEC);
                libc::close(inert);
            }
        }
    }
}

/// A child does not inherit a kqueue.
#[cfg(not(target_os = "linux"))]
mod pollers {
    pub(in super::super) fn keeping_pollers_from_children<R, E>(start: fn() -> Result<R, E>) -> Result<R, E> {
        start()
    }

    pub(in super::super) fn forget_pollers() {}
}
