//! Timers and a pooled TCP client, as blocking calls and as tasks that overlap.

#![forbid(unsafe_code)]

mod client;
mod pool;

use std::time::Duration;

use howdah::prelude::*;

#[php_module]
struct Tasks;

/// An operation that runs while the script does something else.
#[php_task(namespace = "Tasks")]
pub struct Task;

/// A task that ends after that many milliseconds.
#[php_function]
fn tasks_sleep(php: Php<'_>, milliseconds: u64) -> Result<Task> {
    Task::spawn(php, async move {
        tokio::time::sleep(Duration::from_millis(milliseconds)).await;
        Ok(())
    })
}
