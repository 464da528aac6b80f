//! PHP's streams, used from Rust.

use std::cell::RefCell;
use std::io::{self, BufRead, BufWriter, Read, Seek, SeekFrom, Write};

use howdah::prelude::*;
use howdah::stream::Stream;

use crate::Guard;

#[php_function]
fn io_read(mut stream: Stream, length: usize) -> Result<Bytes> {
    let mut bytes = vec![0; length];
    let count = stream.read(&mut bytes)?;
    Ok(Bytes(bytes[..count].to_vec()))
}

#[php_function]
fn io_read_all(mut stream: Stream) -> Result<Bytes> {
    let (_guard, mut bytes) = (Guard::new(), Vec::new());
    stream.read_to_end(&mut bytes)?;
    Ok(Bytes(bytes))
}

#[php_function]
fn io_line(mut stream: Stream) -> Result<Bytes> {
    let mut line = Vec::new();
    stream.read_until(b'\n', &mut line)?;
    Ok(Bytes(line))
}

#[php_function]
fn io_each_line(stream: Stream, callback: Callable<'_>) -> Result<()> {
    stream.lines().try_for_each(|line| callback.call::<Value>((line?,)).map(drop))
}

/// Calls back between `fill_buf` and `consume`, and returns what was lent.
#[php_function]
fn io_peek(mut stream: Stream, length: usize, callback: Callable<'_>) -> Result<Bytes> {
    let lent = &stream.fill_buf()?[..length];
    callback.call::<Value>(())?;
    let copy = lent.to_vec();
    stream.consume(length);
    Ok(Bytes(copy))
}

#[php_function]
fn io_write(mut stream: Stream, bytes: &[u8]) -> Result<()> {
    stream.write_all(bytes)?;
    Ok(stream.flush()?)
}

#[php_function]
fn io_seek(mut stream: Stream, offset: i64, whence: u8) -> Result<u64> {
    let to = [SeekFrom::Start(offset as u64), SeekFrom::Current(offset), SeekFrom::End(offset)];
    Ok(stream.seek(to[usize::from(whence)])?)
}

#[php_function]
fn io_copy(mut from: Stream, mut to: Stream) -> Result<u64> {
    Ok(io::copy(&mut from, &mut to)?)
}

#[php_function]
fn io_close(stream: Stream) -> Result<()> {
    Ok(stream.close()?)
}

/// The kind of error that reading everything ends with.
#[php_function]
fn io_read_error(mut stream: Stream) -> Option<String> {
    stream.read_to_end(&mut Vec::new()).err().map(|error| format!("{:?}", error.kind()))
}

#[php_function]
fn io_open(php: Php<'_>, url: &[u8], mode: &str, context: Option<&Value<'_>>) -> Result<Stream> {
    let stream =
        context.map_or_else(|| Stream::open(php, url, mode), |context| Stream::open_with(context, url, mode));
    Ok(stream?)
}

#[php_function]
fn io_open_error(php: Php<'_>, url: &[u8], mode: &str) -> Option<String> {
    Stream::open(php, url, mode).err().map(|error| format!("{:?}", error.kind()))
}

thread_local!(static KEPT: RefCell<Option<Stream>> = const { RefCell::new(None) });

/// Keeps a stream, and reads from the one that was kept before.
#[php_function]
fn io_swap(stream: Stream) -> Result<Option<Bytes>> {
    KEPT.replace(Some(stream)).map(io_read_all).transpose()
}

#[php_class]
struct IoLog {
    writer: BufWriter<Stream>,
}

#[php_impl]
impl IoLog {
    #[php_method(ctor)]
    fn new(stream: Stream) -> Self {
        Self { writer: BufWriter::new(stream) }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.writer.write_all(bytes)?)
    }
}
