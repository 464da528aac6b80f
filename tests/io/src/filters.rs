use std::io;

use howdah::prelude::*;
use howdah::stream::Filter;

use crate::native::Scripted;

/// `io.swap.N` reverses groups of N bytes.
#[php_filter(name = "io.swap.*")]
struct Swap(usize);

impl Filter for Swap {
    fn create(name: &str, _params: &Value<'_>) -> io::Result<Self> {
        name["io.swap.".len()..].parse().map(Self).map_err(io::Error::other)
    }

    fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize> {
        output.extend(input.chunks_exact(self.0).flat_map(|group| group.iter().rev()));
        Ok(input.len() - input.len() % self.0)
    }
}

/// Gives each byte 64 K times.
#[php_filter(name = "io.expand")]
struct Expand;

impl Filter for Expand {
    fn create(_name: &str, _params: &Value<'_>) -> io::Result<Self> {
        Ok(Self)
    }

    fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize> {
        output.extend_from_slice(&vec![input[0]; 1 << 16]);
        Ok(1)
    }
}

#[php_filter(name = "io.scripted")]
struct ScriptedFilter(Scripted);

impl Filter for ScriptedFilter {
    fn create(_name: &str, params: &Value<'_>) -> io::Result<Self> {
        Ok(Self(Scripted::new(params.to()?)))
    }

    fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize> {
        let answer = self.0.ask("filter", input)?;
        output.extend(&answer);
        Ok(input.len() + usize::from(answer == b"!lie"))
    }

    fn flush(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        self.0.ask("flush", b"").map(|answer| output.extend(answer))
    }

    fn finish(&mut self, rest: &[u8], output: &mut Vec<u8>) -> io::Result<()> {
        self.0.ask("finish", rest).map(|answer| output.extend(answer))
    }
}
