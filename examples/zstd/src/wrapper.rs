//! `zstd://`, in front of any other URL.

use std::io::{self, ErrorKind};

use howdah::prelude::*;
use howdah::stream::{Location, NativeStream, Wrapper};
use zstd::stream::{Decoder, Encoder};

#[php_wrapper(name = "zstd")]
struct Zstd;

impl Wrapper for Zstd {
    const IS_REMOTE: bool = false;

    fn open(location: &Location<'_>, mode: &str) -> io::Result<NativeStream> {
        if mode.contains('+') || !mode.starts_with(['r', 'w', 'a', 'x']) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "The mode must be r, w, a or x"));
        }
        if mode.starts_with('r') {
            return Ok(NativeStream::file_like(Decoder::with_buffer(location.open(location.path(), mode)?)?));
        }
        // A wrong level is found before the file is truncated.
        let encoder = crate::encoder(location.option("zstd", "level")?)?;
        let writer = Encoder::with_encoder(location.open(location.path(), mode)?, encoder);
        Ok(NativeStream::builder(writer).writable().on_close(|writer| writer.finish()?.close()).build())
    }
}
