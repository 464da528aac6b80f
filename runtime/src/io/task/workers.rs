//! The Tokio runtime of this process, from its first use until the module shuts down.

use std::num::NonZero;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{env, io, mem, ptr, thread};

use tokio::runtime::{Builder, Handle, Runtime};

use super::{fork, lock};
use crate::engine::Php;
use crate::module::state::PerProcess;

/// A server runs many PHP processes, so each takes few threads.
const MOST_THREADS: usize = 4;

/// How long shutdown waits for a thread that is stuck in blocking code.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Workers {
    starting: Mutex<()>,
    runtime: OnceLock<Runtime>,
}

static WORKERS: PerProcess<Workers> = PerProcess::new(Workers::default);

/// The runtime, which is started now if need be.
pub(super) fn handle(php: Php<'_>) -> io::Result<&Handle> {
    let workers = WORKERS.get(php);
    if let Some(runtime) = workers.runtime.get() {
        return Ok(runtime.handle());
    }
    let _starting = lock(&workers.starting);
    if workers.runtime.get().is_none() {
        let _ = workers.runtime.set(fork::keeping_pollers_from_children(start)?);
    }
    Ok(workers.runtime.wait().handle())
}

fn start() -> io::Result<Runtime> {
    let mut builder = Builder::new_multi_thread();
    if env::var_os("TOKIO_WORKER_THREADS").is_none() {
        builder.worker_threads(thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS));
    }
    // The workers inherit this mask. A thread for blocking work may be started from PHP's, and sets its own.
    let _blocked = BlockedSignals::new();
    builder
        .enable_all()
        .thread_name("howdah-worker")
        .on_thread_start(|| mem::forget(BlockedSignals::new()))
        .build()
}

/// The kernel gives a signal to any thread that takes it, and PHP's handlers work only on PHP's threads.
struct BlockedSignals(libc::sigset_t);

impl BlockedSignals {
    fn new() -> Self {
        // SAFETY: these only fill in the two sets, and change this thread's mask.
        unsafe {
            let (mut blocked, mut before) = (mem::zeroed(), mem::zeroed());
            libc::sigfillset(&mut blocked);
            for fault in
                [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS]
            {
                libc::sigdelset(&mut blocked, fault);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut before);
            Self(before)
        }
    }
}

impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // SAFETY: this is the mask that the thread had.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, ptr::null_mut()) };
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let Some(runtime) = self.runtime.take() else { return };
        fork::forget_pollers();
        let start = Instant::now();
        runtime.shutdown_timeout(GRACE);
        if start.elapsed() >= GRACE {
            stay_loaded();
        }
    }
}

/// Keeps this library in memory, for a thread that still runs its code.
fn stay_loaded() {
    // SAFETY: `dladdr` fills in the name of this library, which is loaded already.
    unsafe {
        let mut library: libc::Dl_info = mem::zeroed();
        if libc::dladdr(stay_loaded as *const _, &mut library) != 0 {
            libc::dlopen(library.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}
