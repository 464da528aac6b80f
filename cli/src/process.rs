//! Runs other programs, with errors that say which one failed and how.

use std::num::NonZero;
use std::process::{Command, Output};
use std::{iter, thread};

use anyhow::{Context, Result, ensure};

/// Conveniences for [`Command`].
pub trait CommandExt {
    /// The program and its arguments as one line.
    fn line(&self) -> String;

    /// Runs it on our terminal, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// Runs it and collects its output. If it fails, the error holds what it printed.
    fn capture(&mut self) -> Result<Output>;

    /// Like [`capture`](Self::capture), giving the trimmed standard output.
    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.capture()?.stdout).trim().to_owned())
    }
}

impl CommandExt for Command {
    fn line(&self) -> String {
        let words = iter::once(self.get_program()).chain(self.get_args());
        words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
    }

    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start `{}`", self.line()))?;
        ensure!(status.success(), "`{}` failed ({status})", self.line());
        Ok(())
    }

    fn capture(&mut self) -> Result<Output> {
        let output = self.output().with_context(|| format!("cannot start `{}`", self.line()))?;
        ensure!(
            output.status.success(),
            "`{}` failed ({})\n{}",
            self.line(),
            output.status,
            printed(&output)
        );
        Ok(output)
    }
}

/// All that a program printed: standard output, then standard error.
pub fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).trim().to_owned()
}

/// How many programs to run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
