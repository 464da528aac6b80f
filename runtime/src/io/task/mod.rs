//! Async Rust from PHP, on Tokio. Needs the `tokio` feature.
//!
//! | To | Use |
//! | --- | --- |
//! | Export a function that blocks PHP until it is done | `async fn` |
//! | Return an object that PHP awaits later | [`#[php_task]`](macro@crate::php_task) |
//! | Call PHP from a task | [`RemoteCallable`] |
//! | Wait, or make a Tokio resource, in a plain function | [`block_on`], [`enter`] |

mod bell;
mod context;
mod fork;
pub(crate) mod object;
mod remote;
mod session;
mod spawned;
pub(crate) mod wait;
mod workers;

pub use context::enter;
pub use remote::RemoteCallable;
pub use wait::block_on;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No author's code runs under this layer's locks, so what they guard is never left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
