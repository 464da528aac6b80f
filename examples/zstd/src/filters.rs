//! `zstd.compress` and `zstd.decompress`.

use std::io::{self, ErrorKind};

use howdah::prelude::*;
use howdah::stream::Filter;
use zstd::stream::raw::{Decoder, Encoder, InBuffer, Operation, OutBuffer};

/// Room for one more block at the end of `output`.
fn room(output: &mut Vec<u8>) -> OutBuffer<'_, Vec<u8>> {
    output.reserve(128 << 10);
    OutBuffer::around_pos(output, output.len())
}

#[php_filter(name = "zstd.compress")]
struct Compress(Encoder<'static>);

impl Filter for Compress {
    /// The parameters are a level, or `['level' => …]`.
    fn create(_name: &str, params: &Value<'_>) -> io::Result<Self> {
        let level = match params.as_array() {
            Some(params) => params.get("level").map_or(Ok(None), |level| level.to()),
            None => params.to(),
        };
        crate::encoder(level.map_err(|error| error.about("The level"))?).map(Self)
    }

    fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize> {
        let mut input = InBuffer::around(input);
        self.0.run(&mut input, &mut room(output))?;
        Ok(input.pos())
    }

    fn flush(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        while self.0.flush(&mut room(output))? > 0 {}
        Ok(())
    }

    fn finish(&mut self, _rest: &[u8], output: &mut Vec<u8>) -> io::Result<()> {
        while self.0.finish(&mut room(output), false)? > 0 {}
        Ok(())
    }
}

#[php_filter(name = "zstd.decompress")]
struct Decompress {
    decoder: Decoder<'static>,
    /// Whether the input so far ends with a whole frame.
    is_complete: bool,
}

impl Filter for Decompress {
    fn create(_name: &str, _params: &Value<'_>) -> io::Result<Self> {
        Ok(Self { decoder: Decoder::new()?, is_complete: false })
    }

    fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize> {
        let mut input = InBuffer::around(input);
        loop {
            let mut room = room(output);
            self.is_complete = self.decoder.run(&mut input, &mut room)? == 0;
            // While input is left this is called again. After that, it must give all that the decoder holds.
            if self.is_complete || input.pos() < input.src.len() || room.pos() < room.capacity() {
                return Ok(input.pos());
            }
        }
    }

    fn finish(&mut self, _rest: &[u8], _output: &mut Vec<u8>) -> io::Result<()> {
        self.is_complete
            .then_some(())
            .ok_or_else(|| io::Error::new(ErrorKind::UnexpectedEof, "incomplete frame"))
    }
}
