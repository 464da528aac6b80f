//! Starts `bench/driver.php`, which turns a case into a loop.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::suite::{Case, Suite};
use super::{Build, OURS};
use crate::php::{Mode, Php};
use crate::process::{CommandExt, printed};
use crate::workspace::Load;

/// The driver script, and the PHP that runs it.
pub struct Driver<'a> {
    /// The PHP.
    pub php: &'a Php,
    /// The script.
    pub script: PathBuf,
    /// Whether opcache and the JIT are on.
    pub mode: Mode,
}

impl Driver<'_> {
    /// The cases in the suite's `cases.php`.
    pub fn list(&self, suite: &Suite) -> Result<Vec<Case>> {
        let listing = self.command_with(&[], suite, OURS).arg("list").read()?;
        let parse = |line: &str| {
            let (name, iterations) = line.rsplit_once(' ')?;
            Some(Case { name: name.into(), iterations: iterations.parse().ok()? })
        };
        listing
            .lines()
            .map(|line| parse(line).with_context(|| format!("cases.php printed `{line}`")))
            .collect()
    }

    /// Fails unless `build` gives the expected result for each case, with the mode really on.
    pub fn check(&self, suite: &Suite, build: &Build) -> Result<()> {
        let mut check = self.command(suite, build);
        check.arg("check").args(suite.cases.iter().map(|case| &case.name));
        check.capture().with_context(|| format!("the {} build of `{}` is wrong", build.name, suite.name))?;
        self.php.confirm(self.mode, &self.settings(build))
    }

    /// The instructions that a whole PHP process takes to run `case` so many times.
    pub fn count(&self, suite: &Suite, build: &Build, case: &str, iterations: u32) -> Result<f64> {
        count_instructions(self.command(suite, build).args(["run", case, &iterations.to_string()]))
    }

    /// The nanoseconds that one iteration of `case` takes at best.
    pub fn time(&self, suite: &Suite, build: &Build, case: &Case) -> Result<f64> {
        let iterations = (5 * case.iterations).to_string();
        let time = self.command(suite, build).args(["time", &case.name, &iterations]).read()?;
        time.parse().with_context(|| format!("`{}` printed `{time}`", case.name))
    }

    /// The INI settings that `build` runs under.
    fn settings(&self, build: &Build) -> Vec<String> {
        let mut settings = self.php.settings_for(self.mode);
        settings.extend(build.library.as_deref().map(|library| Load::Extension.setting(library)));
        settings
    }

    /// The driver with `build` loaded, ready for an action.
    fn command(&self, suite: &Suite, build: &Build) -> Command {
        self.command_with(&self.settings(build), suite, &build.name)
    }

    /// The driver under `settings`, ready for an action.
    fn command_with(&self, settings: &[String], suite: &Suite, build: &str) -> Command {
        let mut php = self.php.command(settings);
        php.arg(&self.script).arg(suite.folder.join("cases.php")).arg(build);
        php
    }
}

/// The instructions that `command` takes from start to end.
pub fn count_instructions(command: &Command) -> Result<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
    valgrind.arg(command.get_program()).args(command.get_args());
    let log = printed(&valgrind.env_remove("USE_ZEND_ALLOC").capture()?);
    instructions_in(&log).with_context(|| format!("valgrind printed no count:\n{log}"))
}

/// The total in cachegrind's summary.
fn instructions_in(log: &str) -> Option<f64> {
    let (_, total) =
        log.lines().filter_map(|line| line.split_once("refs:")).find(|(kind, _)| kind.contains(" I "))?;
    total.trim().replace(',', "").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_total_however_valgrind_spaces_it() {
        assert_eq!(instructions_in("==7== \n==7== I   refs:      12,345,678"), Some(12_345_678.0));
        assert_eq!(instructions_in("==7== I refs:        901"), Some(901.0));
        assert_eq!(instructions_in("==7== D   refs:      5"), None);
    }
}
