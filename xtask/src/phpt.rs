//! `cargo xtask phpt`: builds extensions and runs their `.phpt` files through PHP's `run-tests.php`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use cargo_howdah::phpt;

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
    let packages = workspace.named_or_all(&options.packages)?;
    let suites = phpt::suites(&workspace, &packages, &options.filters)?;
    // A typo in a filter must not pass.
    ensure!(!suites.is_empty(), "no .phpt file matches");
    let programs = suites.iter().flat_map(|suite| &suite.package.settings.programs).map(String::as_str);
    let php = setup::prepare(options.php.as_deref(), programs.chain(options.valgrind.then_some("valgrind")))?;

    // A full run builds every extension, with tests or without.
    let is_full = options.packages.is_empty() && options.filters.is_empty();
    let tested = if is_full { packages } else { suites.iter().map(|suite| suite.package).collect() };
    let built = cargo::build(&php, &workspace.with_companions(&tested)?, options.release)?;

    let conditions = phpt::Conditions { mode: options.mode, valgrind: options.valgrind, soak: options.soak };
    let total = phpt::run(&workspace, &php, &built, &suites, conditions)?;
    println!("{total}");
    Ok(if total.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
