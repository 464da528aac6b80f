//! `cargo xtask phpt`: builds extensions and runs their `.phpt` files through PHP's `run-tests.php`.

mod load;
mod results;
mod runner;
mod scratch;
mod select;

use std::process::ExitCode;

use anyhow::Result;

use self::results::Tally;
use self::runner::Runner;
use self::scratch::Scratch;
use crate::php::Mode;
use crate::workspace::Workspace;
use crate::{cargo, setup};

/// Which tests to run, and how.
#[derive(Debug, Default, PartialEq)]
pub struct Options {
    /// The extensions to test; all if empty.
    pub packages: Vec<String>,
    /// Pieces of path, one of which a test must contain; any test if empty.
    pub filters: Vec<String>,
    /// The name of a PHP build.
    pub php: Option<String>,
    /// Whether opcache and the JIT are on.
    pub mode: Mode,
    /// Whether to run each test under memcheck.
    pub valgrind: bool,
    /// Whether to build with the release profile.
    pub release: bool,
    /// Whether tests that have a long form run it.
    pub soak: bool,
}

/// Runs the tests and prints each failure, then the totals.
pub fn run(options: &Options) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let suites = select::suites(&workspace, options)?;
    let programs = suites.iter().flat_map(|suite| &suite.package.settings.programs).map(String::as_str);
    let php = setup::prepare(options.php.as_deref(), programs.chain(options.valgrind.then_some("valgrind")))?;
    let built = cargo::build(&php, &select::to_build(&workspace, &suites, options)?, options.release)?;

    let scratch = Scratch::create(&workspace, &php, &built)?;
    let runner = Runner { workspace: &workspace, php: &php, scratch: &scratch, options };
    let mut total = Tally::default();
    for suite in &suites {
        let tally = runner.run(suite)?;
        println!("{} on PHP {}: {tally}", suite.package.name, php.version);
        total += tally;
    }

    if total.failed == 0 {
        scratch.remove()?;
    } else {
        println!("Each failed test's .out, .diff and .sh are under {}", scratch.folder.display());
    }
    println!("{total}");
    Ok(if total.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
