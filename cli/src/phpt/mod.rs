//! Runs `.phpt` files through PHP's `run-tests.php`.

mod results;
mod runner;
mod scratch;
mod select;

use anyhow::Result;

pub use self::results::{Outcome, Tally};
use self::runner::Runner;
use self::scratch::Scratch;
pub use self::select::{Suite, suites};
use crate::cargo::Libraries;
use crate::php::{Mode, Php};
use crate::workspace::Workspace;

/// How tests are run.
#[derive(Clone, Copy)]
pub struct Conditions {
    /// Whether opcache and the JIT are on.
    pub mode: Mode,
    /// Whether each test runs under memcheck.
    pub valgrind: bool,
    /// Whether tests that have a long form run it.
    pub soak: bool,
}

/// Runs `suites` on the `built` libraries, printing each failure and each suite's totals.
pub fn run(
    workspace: &Workspace,
    php: &Php,
    built: &Libraries,
    suites: &[Suite],
    conditions: Conditions,
) -> Result<Tally> {
    let scratch = Scratch::create(workspace, php, built)?;
    let runner = Runner { workspace, php, scratch: &scratch, conditions };
    let mut total = Tally::default();
    for suite in suites {
        let tally = runner.run(suite)?;
        println!("{} on PHP {}: {tally}", suite.package.name, php.version);
        total += tally;
    }

    if total.failed == 0 {
        scratch.remove()?;
    } else {
        println!("Each failed test's .out, .diff and .sh are under {}", scratch.folder.display());
    }
    Ok(total)
}
