//! Zstandard for PHP's streams: the wrapper `zstd://`, and the filters `zstd.compress` and `zstd.decompress`.

#![forbid(unsafe_code)]

mod filters;
mod wrapper;

use std::io::{self, ErrorKind};

use howdah::prelude::*;
use zstd::stream::raw::{CParameter, Encoder};

#[php_module]
struct ZstdStreams;

/// An encoder whose frames have a checksum, without which damage can go unnoticed.
fn encoder(level: Option<i32>) -> io::Result<Encoder<'static>> {
    let (level, levels) = (level.unwrap_or(zstd::DEFAULT_COMPRESSION_LEVEL), zstd::compression_level_range());
    if !levels.contains(&level) {
        let message = format!("The level must be between {} and {}", levels.start(), levels.end());
        return Err(io::Error::new(ErrorKind::InvalidInput, message));
    }
    let mut encoder = Encoder::new(level)?;
    encoder.set_parameter(CParameter::ChecksumFlag(true))?;
    Ok(encoder)
}
