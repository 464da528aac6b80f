//! What one request has to do with the runtime: its tasks, and the callbacks that they may ask for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::{self, ManuallyDrop};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::bell::Bell;
use super::fork::Owner;
use super::remote::Callback;
use super::spawned::Spawned;
use super::{context, lock};
use crate::engine::Php;
use crate::error::Result;
use crate::module::hooks::HooksDef;

/// The part that stays on PHP's thread.
pub(super) struct Session {
    pub(super) desk: Arc<Desk>,
    pub(super) callbacks: RefCell<BTreeMap<u64, Rc<Callback>>>,
}

/// The part that the workers share.
pub(super) struct Desk {
    pub(super) owner: Owner,
    pub(super) bell: Bell,
    /// The tasks that have not ended, by id.
    pub(super) running: Mutex<BTreeMap<u64, Arc<Spawned>>>,
    /// The callbacks that PHP's thread has to look at, by id.
    pub(super) due: Mutex<BTreeSet<u64>>,
    last_id: AtomicU64,
}

impl Desk {
    pub(super) fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Relaxed)
    }

    pub(super) fn running_tasks(&self) -> Vec<Arc<Spawned>> {
        lock(&self.running).values().cloned().collect()
    }
}

thread_local! {
    static CURRENT: ManuallyDrop<RefCell<Option<Rc<Session>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

// Session handlers and closing streams can still start and await tasks after RSHUTDOWN.
static HOOKS: HooksDef = HooksDef { after_request: Some(end), ..HooksDef::none() };

impl Session {
    /// The session of this request and process, which begins now if need be.
    pub(super) fn current(_: Php<'_>) -> Result<Rc<Self>> {
        let session = take().map_or_else(Self::begin, Ok)?;
        CURRENT.with(|current| current.replace(Some(session.clone())));
        Ok(session)
    }

    fn begin() -> Result<Rc<Self>> {
        HOOKS.arm();
        let desk = Desk {
            owner: Owner::this_process(),
            bell: Bell::new()?,
            running: Mutex::default(),
            due: Mutex::default(),
            last_id: AtomicU64::new(0),
        };
        Ok(Rc::new(Self { desk: Arc::new(desk), callbacks: RefCell::default() }))
    }

    /// Runs the calls that tasks have asked for so far.
    pub(super) fn serve_callbacks(&self, php: Php<'_>) -> Result<()> {
        // One at a time, since a callback may wait for another.
        let mut next = 0;
        loop {
            self.desk.owner.check()?;
            let mut due = lock(&self.desk.due);
            let Some(&id) = due.range(next..).next() else { return Ok(()) };
            due.remove(&id);
            drop(due);
            next = id + 1;
            let callback = self.callbacks.borrow().get(&id).cloned();
            callback.map_or(Ok(()), |callback| callback.serve(php, self, id))?;
        }
    }
}

/// A session that was inherited through a fork is left untouched: its locks may be held for ever.
fn take() -> Option<Rc<Session>> {
    let session = CURRENT.with(|current| current.take())?;
    if session.desk.owner.is_this_process() {
        return Some(session);
    }
    mem::forget(session);
    None
}

fn end() {
    context::reset();
    if let Some(session) = take() {
        session.desk.running_tasks().iter().for_each(|task| _ = task.cancel());
    }
}
