//! `async fn`.

use std::time::Duration;

use howdah::prelude::*;
use howdah::task;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixStream;

use crate::Guard;

pub async fn sleep(milliseconds: u64) {
    tokio::time::sleep(Duration::from_millis(milliseconds)).await;
}

#[php_function]
async fn io_greet(name: &str, #[php(default = 2)] milliseconds: u64) -> String {
    let _guard = Guard::new();
    sleep(milliseconds).await;
    format!("Hello, {name}")
}

#[php_function]
async fn io_fail(panics: bool) -> Result<i64, String> {
    sleep(1).await;
    assert!(!panics, "after a sleep");
    Err("after a sleep".into())
}

#[php_function]
async fn io_squares(count: i64) -> Result<impl Iterator<Item = i64>> {
    let count = tokio::spawn(async move { count }).await?;
    Ok((1..=count).map(|number| number * number))
}

/// Calls PHP in the middle of the future, and then sleeps.
#[php_function]
async fn io_between<'r>(callback: Callable<'r>, #[php(default = 2)] milliseconds: u64) -> Result<Value<'r>> {
    let _guard = Guard::new();
    sleep(1).await;
    let result = callback.call(())?;
    sleep(milliseconds).await;
    Ok(result)
}

#[php_function]
fn io_block_on(php: Php<'_>) -> Result<()> {
    task::block_on(php, task::enter(php, || tokio::time::sleep(Duration::from_millis(1)))?)
}

/// Holds sockets of the runtime between calls.
#[php_class]
struct IoPipe(UnixStream, UnixStream);

#[php_impl]
impl IoPipe {
    #[php_method(ctor)]
    async fn new() -> Result<Self> {
        let (near, far) = UnixStream::pair()?;
        Ok(Self(near, far))
    }

    /// The read has to wait for an event.
    async fn pass(&mut self, byte: u8) -> Result<u8> {
        self.0.write_u8(byte).await?;
        Ok(tokio::time::timeout(Duration::from_secs(20), self.1.read_u8()).await??)
    }
}
