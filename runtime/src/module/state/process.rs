//! State that the threads of one process share.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::sync::{Once, OnceLock};

use crate::engine::Request;
use crate::module::hooks::{self, HooksDef};

/// A value for each process, such as a connection pool or a pool of threads.
///
/// It is made on first use in a request, so under FPM each worker has its own, and it is dropped when the
/// module shuts down. A child of `pcntl_fork` makes a new one too, and never drops its parent's, whose
/// threads and locks did not survive the fork.
///
/// ```no_run
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
/// use howdah::PerProcess;
/// use howdah::prelude::*;
///
/// static CALLS: PerProcess<AtomicU64> = PerProcess::new(AtomicU64::default);
///
/// #[php_function]
/// fn calls_in_this_worker(php: Php<'_>) -> u64 {
///     CALLS.get(php).fetch_add(1, Relaxed) + 1
/// }
/// ```
pub struct PerProcess<T> {
    make: fn() -> T,
    /// Null, or a `Slot<T>`.
    current: AtomicPtr<Header>,
    value: PhantomData<OnceLock<T>>,
}

#[repr(C)]
struct Slot<T> {
    header: Header,
    value: OnceLock<T>,
}

struct Header {
    forks: u32,
    owner: &'static AtomicPtr<Header>,
    free: unsafe fn(*mut Header),
    older: *mut Header,
}

/// How many forks lie between the first process and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);
/// The newest slot of any type. The list takes no lock, since a fork could leave one held.
static NEWEST: AtomicPtr<Header> = AtomicPtr::new(ptr::null_mut());
static HOOKS: HooksDef = HooksDef { shutdown: Some(drop_all), ..HooksDef::none() };

impl<T: Send + Sync + 'static> PerProcess<T> {
    /// State that `make` makes. It must not use this same state.
    pub const fn new(make: fn() -> T) -> Self {
        Self { make, current: AtomicPtr::new(ptr::null_mut()), value: PhantomData }
    }

    /// This process's value, which is made now if need be.
    #[inline]
    pub fn get<'r>(&'static self, request: impl Into<Request<'r>>) -> &'r T {
        let request = request.into();
        self.existing(request).unwrap_or_else(|| self.create(request))
    }

    /// This process's value, if it has been made.
    #[inline]
    pub fn existing<'r>(&'static self, request: impl Into<Request<'r>>) -> Option<&'r T> {
        Self::if_ours(self.current.load(Acquire), request.into())?.get()
    }

    #[inline]
    fn if_ours(slot: *mut Header, _: Request<'_>) -> Option<&OnceLock<T>> {
        // SAFETY: a slot is freed only when the module shuts down, which is after every request.
        unsafe {
            (!slot.is_null() && (*slot).forks == FORKS.load(Relaxed))
                .then(|| &(*slot.cast::<Slot<T>>()).value)
        }
    }

    #[cold]
    fn create<'r>(&'static self, request: Request<'r>) -> &'r T {
        count_forks();
        HOOKS.arm();
        loop {
            let seen = self.current.load(Acquire);
            if let Some(value) = Self::if_ours(seen, request) {
                return value.get_or_init(self.make);
            }
            // A slot that loses the race stays empty until shutdown.
            let _ = self.current.compare_exchange(seen, self.new_slot(), AcqRel, Relaxed);
        }
    }

    fn new_slot(&'static self) -> *mut Header {
        unsafe fn free<T>(slot: *mut Header) {
            // SAFETY: this is the box made below, and nothing uses it any more.
            drop(unsafe { Box::from_raw(slot.cast::<Slot<T>>()) });
        }
        let header = Header {
            forks: FORKS.load(Relaxed),
            owner: &self.current,
            free: free::<T>,
            older: ptr::null_mut(),
        };
        let slot = Box::into_raw(Box::new(Slot::<T> { header, value: OnceLock::new() })).cast::<Header>();
        // SAFETY: the list is read only at shutdown.
        unsafe { (*slot).older = NEWEST.swap(slot, AcqRel) };
        slot
    }
}

#[inline]
fn count_forks() {
    type Handler = Option<extern "C" fn()>;
    unsafe extern "C" {
        safe fn pthread_atfork(before: Handler, in_parent: Handler, in_child: Handler) -> c_int;
    }
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Relaxed);
    }
    // The C library forgets the handler if this library is unloaded.
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| assert_eq!(pthread_atfork(None, None, Some(in_child)), 0, "out of memory"));
}

#[inline]
fn drop_all() {
    let mut slot = NEWEST.swap(ptr::null_mut(), Acquire);
    // SAFETY: no request is left, and so no borrow of a value.
    unsafe {
        while !slot.is_null() {
            let Header { forks, owner, free, older } = slot.read();
            owner.store(ptr::null_mut(), Relaxed);
            if forks == FORKS.load(Relaxed) {
                hooks::shielded(|| free(slot));
            }
            slot = older;
        }
    }
}
