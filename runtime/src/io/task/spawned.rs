//! A future on the workers, and the state that it shares with its PHP object.

use std::future::{Future, poll_fn};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::pin::pin;
use std::sync::{Arc, Mutex, Weak};
use std::task::Poll;

use tokio::task::AbortHandle;

use super::session::{Desk, Session};
use super::{bell, lock, workers};
use crate::convert::IntoPhp;
use crate::engine::Php;
use crate::error::{Error, Result, panic};
use crate::value::Value;

/// A result that has yet to be converted, which only PHP's thread can do.
pub(super) type Outcome = Box<dyn for<'r> FnOnce(Php<'r>) -> Result<Value<'r>> + Send>;

pub(super) struct Spawned {
    id: u64,
    desk: Weak<Desk>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    is_done: bool,
    /// None once it is taken, or if the task was cancelled.
    outcome: Option<Outcome>,
    abort: Option<AbortHandle>,
    /// The far end of the task's stream.
    rope: Option<UnixStream>,
}

tokio::task_local! {
    static CURRENT: Arc<Spawned>;
}

impl Spawned {
    pub(super) fn start<T: for<'r> IntoPhp<'r> + Send + 'static>(
        php: Php<'_>,
        session: &Session,
        future: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<Arc<Self>> {
        let (runtime, desk) = (workers::handle(php)?, &session.desk);
        let task = Arc::new(Self { id: desk.next_id(), desk: Arc::downgrade(desk), state: Mutex::default() });
        lock(&desk.running).insert(task.id, task.clone());
        let ending = Ending(task.clone());
        let run = async move {
            let result = without_panics(future).await;
            ending.0.end(Some(Box::new(move |php| result?.into_php(php))));
            drop(ending);
        };
        let abort = runtime.spawn(CURRENT.scope(task.clone(), run)).abort_handle();
        let mut state = lock(&task.state);
        state.abort = (!state.is_done).then_some(abort);
        drop(state);
        Ok(task)
    }

    /// The task that this thread is polling.
    pub(super) fn current() -> Option<Arc<Self>> {
        CURRENT.try_with(Arc::clone).ok()
    }

    pub(super) fn is_done(&self) -> bool {
        lock(&self.state).is_done
    }

    pub(super) fn take_outcome(&self) -> Option<Outcome> {
        lock(&self.state).outcome.take()
    }

    /// Returns whether the task was still running. A worker drops the future, at its next `.await`.
    pub(super) fn cancel(&self) -> bool {
        self.end(None)
    }

    fn end(&self, outcome: Option<Outcome>) -> bool {
        let mut state = lock(&self.state);
        if state.is_done {
            return false;
        }
        let (is_cancelled, abort) = (outcome.is_none(), state.abort.take());
        (state.is_done, state.outcome) = (true, outcome);
        hang_up(state.rope.take());
        drop(state);
        if let Some(abort) = abort.filter(|_| is_cancelled) {
            abort.abort();
        }
        if let Some(desk) = self.desk.upgrade() {
            lock(&desk.running).remove(&self.id);
            desk.bell.ring();
        }
        true
    }

    /// Has the other end of `rope` become readable when the task ends.
    pub(super) fn watch(&self, rope: UnixStream) {
        let mut state = lock(&self.state);
        if state.is_done { hang_up(Some(rope)) } else { state.rope = Some(rope) }
    }

    /// Makes the task's stream readable, if it has one.
    pub(super) fn nudge(&self) {
        lock(&self.state).rope.iter().for_each(bell::pull);
    }
}

/// Closing is not enough, since a forked child may have a copy of the descriptor.
fn hang_up(rope: Option<UnixStream>) {
    if let Some(rope) = rope {
        let _ = rope.shutdown(Shutdown::Write);
    }
}

/// Ends the task if its future is dropped, whatever the reason.
struct Ending(Arc<Spawned>);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn without_panics<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    let mut future = pin!(future);
    poll_fn(|context| {
        panic::capture(|| future.as_mut().poll(context))
            .unwrap_or_else(|message| Poll::Ready(Err(Error::misuse(message))))
    })
    .await
}
