//! The state and the methods of the class that `#[php_task]` declares.

use std::cell::{OnceCell, RefCell};
use std::future::Future;
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, IntoRawFd, RawFd};
use std::ptr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::fork::Owner;
use super::session::Session;
use super::spawned::Spawned;
use super::{bell, lock, wait};
use crate::class::{Instance, PhpClass, Trace, Tracer};
use crate::convert::IntoPhp;
use crate::engine::Php;
use crate::error::{Error, Result, panic};
use crate::io::stream::{Stream, traced};
use crate::sys;
use crate::value::{Array, ClassRef, Held, HeldObject, HeldValue, Key, Value};

/// A class that `#[php_task]` declares.
pub trait TaskClass: PhpClass {
    /// What a wait throws when its time is up.
    const TIMEOUT: ClassRef;
    /// What awaiting a cancelled task throws.
    const CANCELLED: ClassRef;

    /// The object's state.
    fn task(&self) -> &Task;
}

/// A task, as PHP's thread sees it.
pub struct Task {
    owner: Owner,
    spawned: ManuallyDrop<Arc<Spawned>>,
    /// What the first `await` gave, and so every later one.
    settled: OnceCell<Result<HeldValue, HeldObject>>,
    /// The stream, and its descriptor while it is open.
    stream: RefCell<Option<(Stream, RawFd)>>,
}

impl Task {
    /// Starts `future` on the workers.
    pub fn spawn<T: for<'r> IntoPhp<'r> + Send + 'static>(
        php: Php<'_>,
        future: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<Self> {
        let spawned = ManuallyDrop::new(Spawned::start(php, &*Session::current(php)?, future)?);
        Ok(Self {
            owner: Owner::this_process(),
            spawned,
            settled: OnceCell::new(),
            stream: RefCell::new(None),
        })
    }

    fn spawned(&self) -> Result<&Spawned> {
        self.owner.check().map(|()| &**self.spawned)
    }

    /// `await()`.
    pub fn wait<'r, C: TaskClass>(&self, php: Php<'r>, timeout: Option<f64>) -> Result<Value<'r>> {
        let deadline = deadline(timeout).map_err(|error| error.in_argument(1))?;
        if self.settled.get().is_none() {
            let spawned = self.spawned()?;
            wait_for::<C, _>(php, deadline, || spawned.is_done().then_some(()))?;
            // A callback may have awaited it meanwhile.
            if let Some(outcome) = spawned.take_outcome() {
                let converted = panic::capture(|| outcome(php)).unwrap_or_else(|message| {
                    Err(if php.is_halting() { Error::halt() } else { Error::misuse(message) })
                });
                let settled = match converted {
                    Ok(value) => Ok(Held::new(value)),
                    Err(error) => Err(Held::new(error.into_object(php)?)),
                };
                let _ = self.settled.set(settled);
            }
        }
        match self.settled.get() {
            Some(Ok(value)) => value.require(php),
            Some(Err(exception)) => Err(Error::from_object(exception.require(php)?)),
            None => Err(Error::of_class(C::CANCELLED, "The task was cancelled")),
        }
    }

    /// `cancel()`.
    pub fn cancel(&self) -> Result<bool> {
        Ok(self.settled.get().is_none() && self.spawned()?.cancel())
    }

    /// `isDone()`.
    pub fn is_done(&self, php: Php<'_>) -> Result<bool> {
        if self.settled.get().is_some() {
            return Ok(true);
        }
        let (spawned, session) = (self.spawned()?, Session::current(php)?);
        self.open_stream().into_iter().for_each(|(_, descriptor)| bell::drain(descriptor));
        let is_done = spawned.is_done();
        let served = session.serve_callbacks(php);
        self.nudge_if_due(&session)?;
        served.map(|()| is_done)
    }

    /// `stream()`.
    pub fn stream(&self, php: Php<'_>) -> Result<Stream> {
        let spawned = self.spawned()?;
        if let Some((stream, _)) = self.open_stream() {
            return Ok(stream);
        }
        let (ear, rope) = bell::socket_pair()?;
        let descriptor = ear.as_raw_fd();
        // SAFETY: this only allocates, and the new stream takes over the descriptor.
        let stream = unsafe {
            let open = || traced!(_php_stream_sock_open_from_socket(descriptor, ptr::null()));
            let stream = php.allocating(usize::MAX, open);
            let _ = ear.into_raw_fd();
            Stream::adopt(stream)
        };
        spawned.watch(rope);
        self.stream.replace(Some((stream.clone(), descriptor)));
        self.nudge_if_due(&*Session::current(php)?).map(|()| stream)
    }

    fn open_stream(&self) -> Option<(Stream, RawFd)> {
        self.stream.borrow().clone().filter(|(stream, _)| stream.is_open())
    }

    fn nudge_if_due(&self, session: &Session) -> Result<()> {
        let spawned = self.spawned()?;
        if !lock(&session.desk.due).is_empty() {
            spawned.nudge();
        }
        Ok(())
    }

    /// `any()`.
    pub fn any<'a, 'r, C: TaskClass>(
        php: Php<'r>,
        tasks: &'a Array<'r>,
        timeout: Option<f64>,
    ) -> Result<Key<'a>> {
        if tasks.is_empty() {
            return Err(Error::wrong_value("must not be empty").in_argument(1));
        }
        let watch = |value: &Value<'r>| -> Result<Option<Arc<Spawned>>> {
            let instance = value.to::<Instance<'r, C>>()?;
            let object = instance.borrow()?;
            let task = object.task();
            let is_settled = task.settled.get().is_some();
            if is_settled { Ok(None) } else { task.owner.check().map(|()| Some(Arc::clone(&task.spawned))) }
        };
        let watched = tasks.iter().map(|(key, value)| match watch(&value) {
            Ok(spawned) => Ok((key, spawned)),
            Err(error) => Err(error.at(key).in_argument(1)),
        });
        let watched: Vec<(Key<'_>, _)> = watched.collect::<Result<_>>()?;
        let deadline = deadline(timeout).map_err(|error| error.in_argument(2))?;
        let first_done =
            || watched.iter().find(|(_, spawned)| spawned.as_deref().is_none_or(Spawned::is_done));
        wait_for::<C, _>(php, deadline, first_done).map(|&(key, _)| key)
    }
}

fn wait_for<C: TaskClass, T>(
    php: Php<'_>,
    deadline: Option<Instant>,
    check: impl FnMut() -> Option<T>,
) -> Result<T> {
    wait::until(php, &*Session::current(php)?, deadline, check)?
        .ok_or_else(|| Error::of_class(C::TIMEOUT, "The wait timed out"))
}

/// A time too far off to represent is no deadline.
fn deadline(seconds: Option<f64>) -> Result<Option<Instant>> {
    match seconds {
        None => Ok(None),
        Some(seconds @ 0.0..) => {
            Ok(Duration::try_from_secs_f64(seconds).ok().and_then(|span| Instant::now().checked_add(span)))
        }
        Some(_) => Err(Error::wrong_value("must be greater than or equal to 0")),
    }
}

/// The task runs on. In a forked child its result is not dropped, since that may hold the parent's sockets.
impl Drop for Task {
    fn drop(&mut self) {
        if self.owner.is_this_process() {
            // SAFETY: the field is not used again.
            unsafe { ManuallyDrop::drop(&mut self.spawned) }
        }
    }
}

// SAFETY: the task owns what it has settled on.
unsafe impl Trace for Task {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        match self.settled.get() {
            Some(Ok(value)) => value.trace(tracer),
            Some(Err(exception)) => exception.trace(tracer),
            None => {}
        }
    }
}
