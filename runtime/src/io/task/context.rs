//! Makes the runtime Tokio's current one on PHP's thread.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};

use tokio::runtime::EnterGuard;

use super::fork::Owner;
use super::workers;
use crate::engine::Php;
use crate::error::Result;

/// Runs `body` where Tokio's functions find the runtime, which is started now if need be.
///
/// A plain function needs this to make a timer, a socket or a client that spawns its own tasks.
///
/// ```no_run
/// use std::time::Duration;
/// use howdah::prelude::*;
/// use howdah::task;
///
/// #[php_function]
/// fn nap(php: Php<'_>) -> Result<()> {
///     let timer = task::enter(php, || tokio::time::sleep(Duration::from_millis(5)))?;
///     task::block_on(php, timer)
/// }
/// ```
pub fn enter<R>(php: Php<'_>, body: impl FnOnce() -> R) -> Result<R> {
    let _entered = Entered::new(php)?;
    Ok(body())
}

/// Tokio's guards must be dropped in reverse order, which fibers do not keep. So all callers share one.
struct Shared {
    owner: Owner,
    users: usize,
    _guard: EnterGuard<'static>,
}

thread_local! {
    static SHARED: ManuallyDrop<RefCell<Option<Shared>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// A share of the guard.
pub(super) struct Entered<'r>(PhantomData<Php<'r>>);

impl<'r> Entered<'r> {
    pub(super) fn new(php: Php<'r>) -> Result<Self> {
        let (handle, owner) = (workers::handle(php)?, Owner::this_process());
        SHARED.with(|shared| {
            let mut shared = shared.borrow_mut();
            // In a forked child, the shares pass to a guard of its own runtime.
            let users = shared.take_if(|shared| shared.owner != owner).map_or(0, |shared| shared.users);
            let enter = || {
                // SAFETY: the guard holds no pointer to the handle; the lifetime only limits its scope.
                let _guard = unsafe { mem::transmute::<EnterGuard<'_>, EnterGuard<'static>>(handle.enter()) };
                Shared { owner, users, _guard }
            };
            shared.get_or_insert_with(enter).users += 1;
        });
        Ok(Self(PhantomData))
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        SHARED.with(|shared| {
            shared.borrow_mut().take_if(|shared| {
                shared.users -= 1;
                shared.users == 0
            })
        });
    }
}

/// Drops the shares of fibers that a fatal error has abandoned.
pub(super) fn reset() {
    SHARED.with(|shared| shared.take());
}
