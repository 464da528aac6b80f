//! Blocks PHP's thread, while it still answers interrupts and the callbacks of tasks.

use std::future::{Future, IntoFuture};
use std::mem;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use super::context::Entered;
use super::fork::Owner;
use super::session::{Desk, Session};
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::exceptions::RuntimeException;
use crate::error::{Error, Result};
use crate::sys;

/// How soon an interrupt is seen that came without a signal to this thread.
const SLICE: Duration = Duration::from_millis(50);

/// Runs a future to its end on PHP's thread, as an exported `async fn` does.
///
/// The future may hold PHP values and call PHP. If `max_execution_time` or a signal ends the wait, the future
/// is dropped and this gives an error.
pub fn block_on<F: IntoFuture>(php: Php<'_>, future: F) -> Result<F::Output> {
    let (session, _entered) = (Session::current(php)?, Entered::new(php)?);
    let mut future = Running { owner: session.desk.owner, future: Some(Box::pin(future.into_future())) };
    let alarm = Arc::new(Alarm { is_set: AtomicBool::new(true), desk: Arc::downgrade(&session.desk) });
    let waker = Waker::from(alarm.clone());
    let output = until(php, &session, None, || {
        let future = future.future.as_mut().filter(|_| alarm.is_set.swap(false, SeqCst))?;
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => Some(output),
            Poll::Pending => None,
        }
    })?;
    Ok(output.expect("there is no deadline"))
}

/// Stands for [`block_on`] in a call that is only type-checked.
pub fn output_of<F: Future>(_: F) -> F::Output {
    unreachable!("this call is never made")
}

/// A future that a forked child does not drop, since it may hold timers and sockets of the parent's runtime.
struct Running<F> {
    owner: Owner,
    future: Option<Pin<Box<F>>>,
}

impl<F> Drop for Running<F> {
    fn drop(&mut self) {
        if !self.owner.is_this_process() {
            mem::forget(self.future.take());
        }
    }
}

/// A pooled socket can keep its last waker for long, so this does not keep the request's descriptors open.
struct Alarm {
    is_set: AtomicBool,
    desk: Weak<Desk>,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.is_set.store(true, SeqCst);
        if let Some(desk) = self.desk.upgrade() {
            desk.bell.ring();
        }
    }
}

/// Asks `check` after each ring of the bell, until it has an answer. Gives `None` at the deadline.
pub(super) fn until<T>(
    php: Php<'_>,
    session: &Session,
    deadline: Option<Instant>,
    mut check: impl FnMut() -> Option<T>,
) -> Result<Option<T>> {
    let Desk { owner, bell, .. } = &*session.desk;
    loop {
        let seen = bell.rings();
        let answer = check();
        // Before the answer, so that a task's last reports come before its result.
        session.serve_callbacks(php)?;
        let left = deadline.map_or(SLICE, |deadline| deadline.saturating_duration_since(Instant::now()));
        if answer.is_some() || left.is_zero() {
            return Ok(answer);
        }
        let was_signalled = !is_interrupted(php) && !php.is_halting() && bell.sleep(seen, left.min(SLICE));
        serve_interrupt(php, was_signalled)?;
        owner.check()?;
    }
}

fn is_interrupted(_: Php<'_>) -> bool {
    // SAFETY: the token proves that the globals exist, and signal handlers write this flag atomically.
    unsafe { AtomicBool::from_ptr((&raw mut (*eg()).vm_interrupt).cast()).load(SeqCst) }
}

/// Does what the VM does between instructions: ends the script at its time limit, and runs signal handlers.
fn serve_interrupt(php: Php<'_>, was_signalled: bool) -> Result<()> {
    if php.is_halting() {
        return Err(Error::halt());
    }
    if !is_interrupted(php) {
        return php.check();
    }
    // SAFETY: this is one call, which takes nothing.
    unsafe { php.attempt(|| sys::howdah_finish_call())? };
    // Profilers interrupt the VM too, and must not end the wait.
    match php.function("pcntl_async_signals") {
        Some(is_async) if was_signalled && is_async.call(())? => {
            Err(Error::new::<RuntimeException>("The wait was interrupted by a signal"))
        }
        _ => Ok(()),
    }
}
