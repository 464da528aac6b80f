//! A profiler that writes folded stacks for a flame graph, and line coverage in LCOV's format.
//!
//! ```sh
//! php -d zend_extension=libprofiler.so -d profiler.stacks=run.folded -d profiler.coverage=run.info script.php
//! ```
//!
//! Each request adds to the files, since both formats sum what is repeated.

#![forbid(unsafe_code)]

mod coverage;
mod stacks;

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::path::{self, Path, PathBuf};

use coverage::Coverage;
use howdah::compiler::{CallEnd, CompileHook, FiberId, Frame, Function, Observer, Script, ZendExtension};
use howdah::prelude::*;
use howdah::{Lifecycle, PerRequest, Request, Startup};
use stacks::{Measure, Stacks};

#[php_ini]
struct Settings {
    /// The file for folded stacks. Without one, no call is observed.
    #[php(system)]
    stacks: Option<PathBuf>,
    /// The file for line coverage. Without one, no statement is counted.
    #[php(system)]
    coverage: Option<PathBuf>,
    /// What the stacks' numbers are.
    #[php(perdir)]
    measure: Measure,
    /// Whether built-in functions have frames of their own.
    #[php(perdir, default = true)]
    builtins: bool,
    /// Deeper calls count toward their ancestor at this depth.
    #[php(perdir, default = 512, range = 1..=10_000)]
    max_depth: u32,
}

static STACKS: PerRequest<RefCell<Stacks>> = PerRequest::new(RefCell::default);
static COVERAGE: PerRequest<RefCell<Coverage>> = PerRequest::new(RefCell::default);
/// The working directory before the script could change it.
static FOLDER: PerRequest<PathBuf> = PerRequest::new(|| path::absolute(".").unwrap_or_default());

struct Profiler;

#[php_hooks]
impl Observer for Profiler {
    fn is_enabled(startup: &Startup) -> bool {
        Settings::get(startup).stacks.is_some()
    }

    fn observes(request: Request<'_>, function: Function<'_>) -> bool {
        STACKS.get(request).borrow_mut().learn(function);
        function.op_array().is_some() || Settings::get(request).builtins
    }

    fn begin(frame: Frame<'_>) {
        STACKS.get(frame).borrow_mut().enter(frame.function().id());
    }

    fn end(frame: Frame<'_>, _: CallEnd) {
        STACKS.get(frame).borrow_mut().leave();
    }

    fn fiber_switch(request: Request<'_>, from: FiberId, to: FiberId) {
        STACKS.get(request).borrow_mut().switch(from, to);
    }

    fn fiber_destroy(request: Request<'_>, fiber: FiberId) {
        STACKS.get(request).borrow_mut().forget(fiber);
    }
}

#[php_zend_extension(author = "the Howdah contributors")]
impl ZendExtension for Profiler {
    fn instruments(startup: &Startup) -> bool {
        Settings::get(startup).coverage.is_some()
    }

    fn statement(frame: Frame<'_>) {
        if let (Some(code), Some(line)) = (frame.function().op_array(), frame.line()) {
            COVERAGE.get(frame).borrow_mut().count(code.filename(), line);
        }
    }
}

/// Finds the lines that could run. Unlike the hook for op arrays, this also sees scripts that opcache has.
#[php_hooks]
impl CompileHook for Profiler {
    fn is_enabled(startup: &Startup) -> bool {
        Self::instruments(startup)
    }

    fn after(php: Php<'_>, script: Script<'_>) -> Result<()> {
        COVERAGE.get(php).borrow_mut().add(script);
        Ok(())
    }
}

#[php_hooks]
impl Lifecycle for Profiler {
    fn request_startup(php: Php<'_>) -> Result<()> {
        let settings = Settings::get(php);
        if settings.stacks.is_some() || settings.coverage.is_some() {
            FOLDER.get(php);
            STACKS.get(php).borrow_mut().configure(settings.measure, settings.max_depth);
        }
        Ok(())
    }

    fn request_shutdown(php: Php<'_>) -> Result<()> {
        let settings = Settings::get(php);
        let save = |file: &Option<PathBuf>, report: &dyn Fn() -> String| {
            file.as_ref().map_or(Ok(()), |file| append(&FOLDER.get(php).join(file), &report()))
        };
        let stacks = save(&settings.stacks, &|| STACKS.get(php).borrow().folded());
        stacks.and(save(&settings.coverage, &|| COVERAGE.get(php).borrow().lcov()))
    }
}

/// One write, so that the reports of two workers do not interleave.
fn append(path: &Path, report: &str) -> Result<()> {
    let written = File::options()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(report.as_bytes()));
    written.map_err(|cause| Error::msg(format!("cannot write {}: {cause}", path.display())))
}

/// A name with the characters that would end a line, or any of `separators`, spelled as `\u{…}`.
fn escaped(name: &str, separators: &str) -> String {
    let mut escaped = String::new();
    for character in name.chars() {
        match character.is_control() || separators.contains(character) {
            true => escaped.extend(character.escape_unicode()),
            false => escaped.push(character),
        }
    }
    escaped
}
