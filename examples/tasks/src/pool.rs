//! Connections that are kept for the life of the process.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use howdah::PerProcess;
use howdah::prelude::*;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

/// Requests beyond this many to one address wait their turn.
const MOST_CONNECTIONS: usize = 8;
const LONGEST_ANSWER: u64 = 1 << 20;

static POOLS: PerProcess<Mutex<HashMap<String, Arc<Pool>>>> = PerProcess::new(Mutex::default);

pub struct Pool {
    address: String,
    idle: Mutex<Vec<TcpStream>>,
    turns: Semaphore,
}

impl Pool {
    pub fn for_address(php: Php<'_>, address: &str) -> Arc<Self> {
        let new = |address: &String| {
            Arc::new(Self {
                address: address.clone(),
                idle: Mutex::default(),
                turns: Semaphore::new(MOST_CONNECTIONS),
            })
        };
        POOLS.get(php).lock().unwrap().entry(address.to_owned()).or_insert_with_key(new).clone()
    }

    pub fn idle_count(&self) -> usize {
        self.idle.lock().unwrap().len()
    }

    /// A connection goes back only after a whole answer. So one that fails or is cancelled midway is closed,
    /// and no request ever gets another's answer.
    pub async fn exchange(&self, line: &[u8]) -> io::Result<Vec<u8>> {
        let _turn = self.turns.acquire().await.map_err(io::Error::other)?;
        let mut connection = match self.reuse() {
            Some(connection) => connection,
            None => self.connect().await?,
        };
        connection.write_all(line).await?;

        let (mut reader, mut answer) = (BufReader::new(&mut connection), Vec::new());
        (&mut reader).take(LONGEST_ANSWER + 1).read_until(b'\n', &mut answer).await?;
        if answer.pop_if(|last| *last == b'\n').is_none() {
            let is_long = answer.len() as u64 > LONGEST_ANSWER;
            let fault = if is_long { "sent a line of over 1 MB" } else { "closed the connection" };
            return Err(io::Error::other(format!("{} {fault}", self.address)));
        }
        if reader.buffer().is_empty() {
            self.idle.lock().unwrap().push(connection);
        }
        Ok(answer)
    }

    /// Passes over connections on which the server has hung up or spoken out of turn.
    fn reuse(&self) -> Option<TcpStream> {
        let is_quiet = |connection: &TcpStream| {
            connection.try_read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        };
        std::iter::from_fn(|| self.idle.lock().unwrap().pop()).find(is_quiet)
    }

    async fn connect(&self) -> io::Result<TcpStream> {
        let explain = |error: io::Error| {
            io::Error::new(error.kind(), format!("Cannot connect to {}: {error}", self.address))
        };
        let connection = TcpStream::connect(&self.address).await.map_err(explain)?;
        connection.set_nodelay(true)?;
        Ok(connection)
    }
}
