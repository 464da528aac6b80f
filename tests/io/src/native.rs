//! Rust's readers and writers, used from PHP.

use std::io::{self, Cursor, ErrorKind, Read, Write};

use howdah::prelude::*;
use howdah::stream::{NativeStream, Stream};

use crate::Guard;

#[php_function]
fn io_cursor(content: Bytes) -> NativeStream {
    NativeStream::builder(Cursor::new(content.0)).readable().writable().seekable().build()
}

#[php_function]
fn io_reader(content: Bytes) -> NativeStream {
    NativeStream::reader(Cursor::new(content.0))
}

#[php_function]
fn io_buffered(stream: Stream) -> NativeStream {
    NativeStream::writer(io::BufWriter::new(stream))
}

/// Does in each operation what a callback says.
pub struct Scripted {
    script: HeldCallable,
    _guard: Guard,
}

impl Scripted {
    pub fn new(script: HeldCallable) -> Self {
        Self { script, _guard: Guard::new() }
    }

    pub fn ask(&self, operation: &str, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let answer =
            Php::with(|php| self.script.call::<Option<Bytes>>(php, (operation, Bytes(bytes.to_vec()))));
        let answer = answer.ok_or(ErrorKind::NotConnected)??.unwrap_or_default().0;
        match &answer[..] {
            b"!error" => Err(io::Error::other(format!("{operation} failed"))),
            b"!block" => Err(ErrorKind::WouldBlock.into()),
            b"!interrupt" => Err(ErrorKind::Interrupted.into()),
            b"!panic" => panic!("{operation} panicked"),
            _ => Ok(answer),
        }
    }
}

impl Read for Scripted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.ask("read", b"")?[..] {
            b"!lie" => Ok(buffer.len() + 1),
            mut answer => answer.read(buffer),
        }
    }
}

impl Write for Scripted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len() + usize::from(self.ask("write", bytes)? == b"!lie"))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.ask("flush", b"").map(drop)
    }
}

#[php_function]
fn io_scripted(script: HeldCallable) -> NativeStream {
    let close = |scripted: Scripted| scripted.ask("close", b"").map(drop);
    NativeStream::builder(Scripted::new(script)).readable().writable().on_close(close).build()
}

/// Endless, and deaf to what its callback does.
struct Stubborn(Scripted);

impl Read for Stubborn {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let _ = self.0.ask("read", b"");
        (&b"x"[..]).read(buffer)
    }
}

impl Write for Stubborn {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.0.ask("write", &bytes[..1]);
        Ok(1)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[php_function]
fn io_stubborn(script: HeldCallable) -> NativeStream {
    NativeStream::builder(Stubborn(Scripted::new(script))).readable().writable().build()
}
