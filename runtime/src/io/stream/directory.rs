//! A list of names as the stream that `readdir` reads.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::mem::size_of;

use super::NativeStream;
use crate::sys;

struct Listing {
    names: Vec<Vec<u8>>,
    next: usize,
}

pub(super) fn listing(names: Vec<Vec<u8>>) -> NativeStream {
    NativeStream::builder(Listing { names, next: 0 }).readable().seekable().build()
}

impl Read for Listing {
    /// The engine asks for one entry at a time: a name, a NUL and, in later versions, a type that may be zero.
    fn read(&mut self, entry: &mut [u8]) -> io::Result<usize> {
        let Some(name) = self.names.get(self.next) else { return Ok(0) };
        if entry.len() != size_of::<sys::php_stream_dirent>() {
            return Err(io::Error::new(ErrorKind::IsADirectory, "Stream is a directory"));
        }
        if name.len() >= entry.len() - 1 || name.contains(&0) {
            return Err(io::Error::new(ErrorKind::InvalidData, "A name is too long or holds a null byte"));
        }
        entry.fill(0);
        entry[..name.len()].copy_from_slice(name);
        self.next += 1;
        Ok(entry.len())
    }
}

impl Seek for Listing {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match to {
            SeekFrom::Start(0) => self.next = 0,
            SeekFrom::Current(0) => {}
            _ => return Err(ErrorKind::Unsupported.into()),
        }
        Ok((self.next * size_of::<sys::php_stream_dirent>()) as u64)
    }
}
