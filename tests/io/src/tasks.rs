use std::sync::Mutex;
use std::time::Duration;

use howdah::Type;
use howdah::exceptions::DomainException;
use howdah::prelude::*;
use howdah::task::{self, RemoteCallable};
use tokio::sync::Semaphore;

use crate::Guard;
use crate::waits::sleep;

#[php_task(name = "Io\\Job")]
struct Job;

#[php_impl]
impl Job {
    fn of(php: Php<'_>, text: String) -> Result<Self> {
        Self::spawn(php, async { Ok(vec![text]) })
    }
}

static GATES: [Semaphore; 8] = [const { Semaphore::const_new(0) }; 8];

/// Ends when its gate has been opened, as `how` says.
#[php_function]
fn io_gated(php: Php<'_>, gate: usize, #[php(default = "value")] how: String) -> Result<Job> {
    let guard = Guard::new();
    Job::spawn(php, async move {
        let _guard = guard;
        GATES[gate].acquire().await?.forget();
        match &*how {
            "error" => Err(Error::new::<DomainException>("it failed")),
            "panic" => panic!("it panicked"),
            _ => Ok(how),
        }
    })
}

struct Unconvertible;

impl<'r> IntoPhp<'r> for Unconvertible {
    const TYPE: Type = Type::MIXED;

    fn into_php(self, _: Php<'r>) -> Result<Value<'r>> {
        panic!("the conversion panicked")
    }
}

#[php_function]
fn io_unconvertible(php: Php<'_>) -> Result<Job> {
    Job::spawn(php, async { Ok(Unconvertible) })
}

#[php_function]
fn io_open_gate(gate: usize) {
    GATES[gate].add_permits(1);
}

/// The sum of what the callback returns for 1 to `count`.
#[php_function]
fn io_ask(php: Php<'_>, count: i64, callback: RemoteCallable) -> Result<Job> {
    Job::spawn(php, async move {
        let mut sum = 0;
        for number in 1..=count {
            sum += callback.call::<i64>((number,)).await?;
        }
        sleep(1).await;
        Ok(sum)
    })
}

#[php_function]
fn io_report(php: Php<'_>, count: i64, callback: RemoteCallable) -> Result<Job> {
    Job::spawn(php, async move {
        for number in 1..=count {
            callback.notify((number,)).await?;
        }
        Ok("reported")
    })
}

async fn ask_from_thread(callback: RemoteCallable) -> Result<String> {
    let runtime = tokio::runtime::Handle::current();
    tokio::task::spawn_blocking(move || runtime.block_on(callback.call(("thread",)))).await?
}

#[php_function]
async fn io_thread(callback: RemoteCallable) -> Result<String> {
    ask_from_thread(callback).await
}

#[php_function]
fn io_thread_task(php: Php<'_>, callback: RemoteCallable) -> Result<Job> {
    Job::spawn(php, ask_from_thread(callback))
}

/// Keeps a callback, and calls the one that was kept before.
#[php_function]
async fn io_swap_callback(callback: RemoteCallable) -> Result<Option<String>> {
    static KEPT: Mutex<Option<RemoteCallable>> = Mutex::new(None);
    let Some(kept) = KEPT.lock().unwrap().replace(callback) else { return Ok(None) };
    kept.call(()).await
}

/// Leaves a thread in blocking code, which wakes now and then.
#[php_function]
fn io_linger(php: Php<'_>) -> Result<()> {
    let (started, start) = std::sync::mpsc::channel();
    let linger = move || {
        loop {
            let _ = started.send(());
            std::thread::sleep(Duration::from_micros(50));
        }
    };
    drop(task::enter(php, || tokio::task::spawn_blocking(linger))?);
    Ok(start.recv()?)
}

/// Keeps a worker busy until it is cancelled.
#[php_function]
fn io_spin(php: Php<'_>) -> Result<Job> {
    Job::spawn::<()>(php, async {
        loop {
            tokio::task::yield_now().await;
        }
    })
}
