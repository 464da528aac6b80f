//! Makes a reader behave as scripts expect of a file.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// How far back it can always go. PHP reads ahead for `fgets`, and takes that back with a seek.
const KEPT: usize = 64 << 10;

/// Gives whole reads, and seeks forward by reading.
pub(super) struct FileLike<R> {
    reader: R,
    /// What the reader reads into.
    piece: Box<[u8]>,
    /// Its latest bytes, and the position of the first of them.
    window: Vec<u8>,
    start: u64,
    /// Never before the window. After a seek it may be far beyond it.
    position: u64,
    /// An error that waits until the bytes before it have been given.
    held: Option<io::Error>,
}

impl<R: Read> FileLike<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, piece: vec![0; KEPT].into(), window: Vec::new(), start: 0, position: 0, held: None }
    }

    /// The bytes at the position, of which there are none only at the end.
    fn ahead(&mut self) -> io::Result<&[u8]> {
        while self.position - self.start >= self.window.len() as u64 {
            let count = self.held.take().map_or_else(|| self.reader.read(&mut self.piece), Err)?;
            if count == 0 {
                return Ok(&[]);
            }
            if self.window.len() >= 4 * KEPT {
                self.start += self.window.drain(..self.window.len() - KEPT).len() as u64;
            }
            self.window.extend_from_slice(&self.piece[..count]);
        }
        Ok(&self.window[(self.position - self.start) as usize..])
    }
}

impl<R: Read> Read for FileLike<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            match self.ahead().and_then(|mut bytes| bytes.read(&mut buffer[filled..])) {
                Ok(0) => break,
                Ok(count) => (filled, self.position) = (filled + count, self.position + count as u64),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if filled == 0 => return Err(error),
                Err(error) => {
                    self.held = (error.kind() != ErrorKind::WouldBlock).then_some(error);
                    break;
                }
            }
        }
        Ok(filled)
    }
}

impl<R> Seek for FileLike<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let target = match to {
            SeekFrom::Start(target) => Some(target),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
            SeekFrom::End(_) => None,
        };
        self.position = target.filter(|target| *target >= self.start).ok_or(ErrorKind::Unsupported)?;
        Ok(self.position)
    }
}
