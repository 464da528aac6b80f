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

    /// The server may close a kept connection just as it is reused, and no check beforehand can rule that out.
    /// So if one fails before any byte of the answer, the line is sent once more, on a new connection.
    pub async fn exchange(&self, line: &[u8]) -> io::Result<Vec<u8>> {
        let _turn = self.turns.acquire().await.map_err(io::Error::other)?;
        let mut answer = Vec::new();
        if let Some(connection) = self.reuse() {
            match self.ask(connection, line, &mut answer).await {
                Err(_) if answer.is_empty() => {}
                outcome => return outcome.map(|()| answer),
            }
        }
        self.ask(self.connect().await?, line, &mut answer).await.map(|()| answer)
    }

    /// A connection goes back only after a whole answer. So one that fails or is cancelled midway is closed,
    /// and no request ever gets another's answer.
    async fn ask(&self, mut connection: TcpStream, line: &[u8], answer: &mut Vec<u8>) -> io::Result<()> {
        connection.write_all(line).await.map_err(self.cannot("write to"))?;

        let mut reader = BufReader::new(&mut connection);
        let mut limited = (&mut reader).take(LONGEST_ANSWER + 1);
        limited.read_until(b'\n', answer).await.map_err(self.cannot("read from"))?;
        if answer.pop_if(|last| *last == b'\n').is_none() {
            let is_long = answer.len() as u64 > LONGEST_ANSWER;
            let fault = if is_long { "sent a line of over 1 MB" } else { "closed the connection" };
            return Err(io::Error::other(format!("{} {fault}", self.address)));
        }
        if reader.buffer().is_empty() {
            self.idle.lock().unwrap().push(connection);
        }
        Ok(())
    }

    /// Passes over connections on which the server has hung up or spoken out of turn.
    fn reuse(&self) -> Option<TcpStream> {
        let is_quiet = |connection: &TcpStream| {
            connection.try_read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        };
        std::iter::from_fn(|| self.idle.lock().unwrap().pop()).find(is_quiet)
    }

    async fn connect(&self) -> io::Result<TcpStream> {
        let connection = TcpStream::connect(&self.address).await.map_err(self.cannot("connect to"))?;
        connection.set_nodelay(true).map_err(self.cannot("connect to"))?;
        Ok(connection)
    }

    /// Adds the address to an error.
    fn cannot(&self, verb: &str) -> impl FnOnce(io::Error) -> io::Error {
        move |error| io::Error::new(error.kind(), format!("Cannot {verb} {}: {error}", self.address))
    }
}
