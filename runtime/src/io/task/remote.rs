//! PHP callbacks that other threads can ask for.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{mpsc, oneshot};

use super::fork::Owner;
use super::lock;
use super::session::{Desk, Session};
use super::spawned::Spawned;
use crate::call::{Arguments, Callable, HeldCallable};
use crate::convert::{FromPhp, FromPhpOwned, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Held, Type, Value};

/// How many calls of one callback can be waiting before the next has to wait to join them.
const QUEUE: usize = 1024;

/// One call, for PHP's thread. An error that it returns is thrown from the wait that ran it.
type Job = Box<dyn for<'r> FnOnce(&Callable<'r>) -> Result<()> + Send>;

/// A `callable` that can go into a task, or to any thread.
///
/// The callable itself stays on PHP's thread. It runs there, one call at a time and in order, whenever the script
/// waits for this extension or asks a task `isDone()`. After the request, every call is an error.
///
/// ```no_run
/// use howdah::prelude::*;
/// use howdah::task::RemoteCallable;
///
/// #[php_task]
/// pub struct Task;
///
/// #[php_function]
/// fn count_to(php: Php<'_>, last: i64, progress: RemoteCallable) -> Result<Task> {
///     Task::spawn(php, async move {
///         for number in 1..=last {
///             progress.notify((number,)).await?;
///         }
///         Ok(last)
///     })
/// }
/// ```
#[derive(Clone)]
pub struct RemoteCallable {
    jobs: mpsc::Sender<Job>,
    /// Dropped after `jobs`, so that PHP's thread then finds the queue closed.
    line: Arc<Line>,
}

struct Line {
    id: u64,
    owner: Owner,
    desk: Weak<Desk>,
}

/// The end on PHP's thread.
pub(super) struct Callback {
    callable: HeldCallable,
    /// Borrowed while a call runs, which keeps a wait within it from starting the next.
    jobs: RefCell<mpsc::Receiver<Job>>,
}

impl RemoteCallable {
    /// Lets other threads ask for `callable`, which is kept until the last clone of this is dropped.
    pub fn new(php: Php<'_>, callable: Callable<'_>) -> Result<Self> {
        let (session, (jobs, receiver)) = (Session::current(php)?, mpsc::channel(QUEUE));
        let desk = &session.desk;
        let line = Line { id: desk.next_id(), owner: desk.owner, desk: Arc::downgrade(desk) };
        let callback = Callback { callable: Held::new(callable), jobs: RefCell::new(receiver) };
        session.callbacks.borrow_mut().insert(line.id, Rc::new(callback));
        Ok(Self { jobs, line: Arc::new(line) })
    }

    /// Calls it and gives its result, or what it threw.
    pub async fn call<R>(&self, arguments: impl for<'r> Arguments<'r> + Send + 'static) -> Result<R>
    where
        R: for<'r> FromPhpOwned<'r> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        self.send(Box::new(move |callable| {
            // The caller has been cancelled if nobody listens.
            if !reply.is_closed() {
                let _ = reply.send(callable.call::<R>(arguments));
            }
            Ok(())
        }))
        .await?;
        answer.await.map_err(|_| gone())?
    }

    /// Queues a call and goes on, as suits a progress report. It waits only while 1,024 calls are queued.
    ///
    /// What the callback throws is thrown from the wait that ran it.
    pub async fn notify(&self, arguments: impl for<'r> Arguments<'r> + Send + 'static) -> Result<()> {
        self.send(Box::new(move |callable| callable.call::<Value<'_>>(arguments).map(drop))).await
    }

    async fn send(&self, job: Job) -> Result<()> {
        self.line.owner.check()?;
        self.jobs.send(job).await.map_err(|_| gone())?;
        let desk = self.line.mark_due().ok_or_else(gone)?;
        // An event loop watches only the streams of tasks, and a thread does not know which one it works for.
        Spawned::current()
            .map_or_else(|| desk.running_tasks(), |task| vec![task])
            .iter()
            .for_each(|task| task.nudge());
        Ok(())
    }
}

fn gone() -> Error {
    Error::misuse("The callback can no longer be called")
}

impl Line {
    fn mark_due(&self) -> Option<Arc<Desk>> {
        let desk = self.owner.is_this_process().then(|| self.desk.upgrade())??;
        lock(&desk.due).insert(self.id);
        desk.bell.ring();
        Some(desk)
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.mark_due();
    }
}

impl Callback {
    /// Runs the queued calls, unless one is running already. That one's caller then goes on with the rest.
    pub(super) fn serve(&self, php: Php<'_>, session: &Session, id: u64) -> Result<()> {
        let Ok(mut jobs) = self.jobs.try_borrow_mut() else { return Ok(()) };
        // Stays due unless the queue runs dry: after an exception, and when a task keeps it full.
        let mut unfinished = Unfinished(Some((&session.desk, id)));
        for _ in 0..QUEUE {
            match jobs.try_recv() {
                Ok(job) => job(&self.callable.require(php)?)?,
                Err(reason) => {
                    unfinished.0 = None;
                    if reason == TryRecvError::Disconnected {
                        // The caller has another reference, so no destructor runs under this borrow.
                        session.callbacks.borrow_mut().remove(&id);
                    }
                    break;
                }
            }
            session.desk.owner.check()?;
            if php.is_halting() {
                return Err(Error::halt());
            }
        }
        Ok(())
    }
}

struct Unfinished<'a>(Option<(&'a Arc<Desk>, u64)>);

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        if let Some((desk, id)) = self.0 {
            drop(Line { id, owner: desk.owner, desk: Arc::downgrade(desk) });
        }
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for RemoteCallable {
    const TYPE: Type = Type::CALLABLE;

    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        Self::new(scope.php(), Callable::from_php(value, scope)?)
    }
}

impl fmt::Debug for RemoteCallable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RemoteCallable").finish_non_exhaustive()
    }
}
