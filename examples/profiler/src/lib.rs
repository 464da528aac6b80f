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

use std::cell::{RefCell, RefMut};
use std::fs::File;
use std::io::Write;
use std::path::{self, PathBuf};

use coverage::Coverage;
use howdah::compiler::{CallEnd, CompileHook, FiberId, Frame, Function, Observer, Script, ZendExtension};
use howdah::prelude::*;
use howdah::{Lifecycle, PerProcess, PerRequest, Request, Startup};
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

#[derive(Default)]
struct Measured {
    stacks: Stacks,
    coverage: Coverage,
}

/// A file that waits for the end of the request.
struct Report {
    path: PathBuf,
    file: File,
    text: fn(&Measured) -> String,
}

static REPORTS: PerRequest<RefCell<Vec<Report>>> = PerRequest::new(RefCell::default);
static MEASURED: PerRequest<RefCell<Measured>> = PerRequest::new(RefCell::default);
/// Missing in a process that has just been forked.
static PROCESS: PerProcess<()> = PerProcess::new(|| ());
/// The working directory before the script could change it.
static FOLDER: PerRequest<PathBuf> = PerRequest::new(|| path::absolute(".").unwrap_or_default());

/// What this process has measured in this request. All that came before a fork is the parent's to report.
fn measured<'r>(request: impl Into<Request<'r>>) -> RefMut<'r, Measured> {
    let request = request.into();
    let mut measured = MEASURED.get(request).borrow_mut();
    if PROCESS.existing(request).is_none() {
        PROCESS.get(request);
        measured.stacks.reset();
        measured.coverage.reset();
    }
    measured
}

struct Profiler;

#[php_hooks]
impl Observer for Profiler {
    fn is_enabled(startup: &Startup) -> bool {
        Settings::get(startup).stacks.is_some()
    }

    fn observes(request: Request<'_>, function: Function<'_>) -> bool {
        measured(request).stacks.learn(function);
        function.op_array().is_some() || Settings::get(request).builtins
    }

    fn begin(frame: Frame<'_>) {
        measured(frame).stacks.enter(frame.delegators().chain([frame.function()]).map(Function::id));
    }

    fn end(frame: Frame<'_>, _: CallEnd) {
        measured(frame).stacks.leave();
    }

    fn fiber_switch(request: Request<'_>, from: FiberId, to: FiberId) {
        measured(request).stacks.switch(from, to);
    }

    fn fiber_destroy(request: Request<'_>, fiber: FiberId) {
        measured(request).stacks.forget(fiber);
    }
}

#[php_zend_extension(author = "the Howdah contributors")]
impl ZendExtension for Profiler {
    fn instruments(startup: &Startup) -> bool {
        Settings::get(startup).coverage.is_some()
    }

    fn statement(frame: Frame<'_>) {
        if let (Some(code), Some(line)) = (frame.function().op_array(), frame.line()) {
            let next = || code.op(frame.op()?.index() + 1);
            if line != *code.lines().end() || !next().is_some_and(coverage::is_implicit_return) {
                measured(frame).coverage.count(code.filename(), line);
            }
        }
    }

    /// PHP code still runs after `request_shutdown`: a session's handler, and the wrappers of open streams.
    fn deactivate(request: Request<'_>) {
        for Report { path, mut file, text } in
            REPORTS.existing(request).map(RefCell::take).unwrap_or_default()
        {
            // One write, so that the reports of two workers do not interleave.
            if let Err(cause) = file.write_all(text(&measured(request)).as_bytes()) {
                request.log(format_args!("cannot write {}: {cause}", path.display()));
            }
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
        measured(php).coverage.add(script);
        Ok(())
    }
}

#[php_hooks]
impl Lifecycle for Profiler {
    fn request_startup(php: Php<'_>) -> Result<()> {
        let settings = Settings::get(php);
        if settings.stacks.is_some() || settings.coverage.is_some() {
            FOLDER.get(php);
            measured(php).stacks.configure(settings.measure, settings.max_depth);
        }
        Ok(())
    }

    /// Opens the files while a failure can still be a warning. PHP 8.1 goes on to close the standard streams.
    fn request_shutdown(php: Php<'_>) -> Result<()> {
        let settings = Settings::get(php);
        let open = |path: &Option<PathBuf>, text| {
            let Some(path) = path.as_ref().map(|path| FOLDER.get(php).join(path)) else { return Ok(()) };
            let file = File::options().create(true).append(true).open(&path);
            let file =
                file.map_err(|cause| Error::msg(format!("cannot write {}: {cause}", path.display())))?;
            REPORTS.get(php).borrow_mut().push(Report { path, file, text });
            Ok(())
        };
        let stacks = open(&settings.stacks, |measured| measured.stacks.folded());
        stacks.and(open(&settings.coverage, |measured| measured.coverage.lcov()))
    }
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
