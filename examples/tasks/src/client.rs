//! The class that scripts use.

use std::sync::Arc;

use howdah::prelude::*;

use crate::Task;
use crate::pool::Pool;

/// A client for a server that answers each line with a line.
///
/// All clients for one address share a pool of connections, which outlives the request.
#[php_class(namespace = "Tasks", final)]
pub struct Client {
    address: String,
}

#[php_impl]
impl Client {
    /// `$address` is `host:port`. Nothing connects before the first request.
    #[php_method(ctor)]
    fn new(address: String) -> Self {
        Self { address }
    }

    /// Sends a line and waits for the answer.
    async fn request(&self, php: Php<'_>, line: &[u8]) -> Result<Bytes> {
        self.exchange(php, line)?.await
    }

    /// Sends a line, and returns a task for the answer.
    fn start(&self, php: Php<'_>, line: &[u8]) -> Result<Task> {
        Task::spawn(php, self.exchange(php, line)?)
    }

    /// How many connections are open and unused.
    fn idle_connections(&self, php: Php<'_>) -> usize {
        self.pool(php).idle_count()
    }
}

impl Client {
    /// Looked up on each use, since a forked child has pools of its own.
    fn pool(&self, php: Php<'_>) -> Arc<Pool> {
        Pool::for_address(php, &self.address)
    }

    fn exchange(&self, php: Php<'_>, line: &[u8]) -> Result<impl Future<Output = Result<Bytes>> + use<>> {
        if line.contains(&b'\n') {
            return Err(Error::wrong_value("must not contain a line break").in_argument(1));
        }
        let (pool, line) = (self.pool(php), [line, b"\n"].concat());
        Ok(async move { Ok(Bytes(pool.exchange(&line).await?)) })
    }
}
