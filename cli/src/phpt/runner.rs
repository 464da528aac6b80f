//! Runs one suite through `run-tests.php`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Conditions;
use super::results::{Results, Tally};
use super::scratch::{Scratch, is_plain};
use super::select::Suite;
use crate::php::Php;
use crate::process::{cores, printed};
use crate::workspace::{Package, Workspace};
use crate::{cc, load};

/// With fewer tests than this, starting workers takes longer than they save.
const PARALLEL_FROM: usize = 4;

/// What the suites of one run share.
pub struct Runner<'a> {
    /// The workspace under test.
    pub workspace: &'a Workspace,
    /// The PHP to test on.
    pub php: &'a Php,
    /// Where the libraries are and the tests go.
    pub scratch: &'a Scratch,
    /// How to run them.
    pub conditions: Conditions,
}

impl Runner<'_> {
    /// Runs `suite`, printing every test that did not pass.
    pub fn run(&self, suite: &Suite) -> Result<Tally> {
        let Self { workspace, php, scratch, conditions } = self;
        if let Some(name) = &suite.package.settings.replaces
            && load::Startup::of(&mut php.command(&[]))?.extensions.contains(name)
        {
            println!("SKIPPED every test of {}: this PHP has {name} compiled in", suite.package.name);
            return Ok(Tally { skipped: suite.tests.len(), ..Tally::default() });
        }
        let settings = match load::package(workspace, php, suite.package, &scratch.libraries, conditions.mode)
        {
            Ok(loaded) => loaded.settings,
            Err(error) => {
                println!("FAILED every test of {}: {error:#}", suite.package.name);
                return Ok(Tally { failed: suite.tests.len(), ..Tally::default() });
            }
        };
        let root = self.scratch.mirror(self.workspace, suite.package)?.canonicalize()?;
        let results = self.execute(suite, &root, &settings)?;

        let mut tally = Tally::default();
        for test in &suite.tests {
            tally.report(test.display(), results.outcome(&root, test));
        }
        Ok(tally)
    }

    /// Starts `run-tests.php` on the copies under `root`.
    fn execute(&self, suite: &Suite, root: &Path, settings: &[String]) -> Result<Results> {
        for test in &suite.tests {
            // A test's path is put in double quotes, and that of valgrind's log in none.
            let is_quotable = !test.to_string_lossy().contains(['"', '$', '`', '\\', '\n']);
            ensure!(
                if self.conditions.valgrind { is_plain(test) } else { is_quotable },
                "run-tests.php would let a shell interpret `{}`: rename it with letters, digits, `_` and `-`",
                test.display()
            );
        }
        let statuses = root.with_extension("results");
        let mut command = self.php.command(&[]);
        command.arg(&self.scratch.run_tests).args(["-n", "-q", "--no-color", "--show-out"]);
        command.arg("-p").arg(&self.php.binary).arg("-W").arg(&statuses);
        command.args(settings.iter().flat_map(|setting| ["-d", setting]));
        if self.conditions.valgrind {
            // Memcheck cannot follow the code that PCRE generates.
            command.args(["-m", "-d", "pcre.jit=0"]);
        }
        if self.conditions.soak {
            command.args(["--set-timeout", "3600"]).env("HOWDAH_SOAK", "1");
        }
        if suite.tests.len() >= PARALLEL_FROM || self.conditions.valgrind {
            command.arg(format!("-j{}", cores()));
        }
        command.args(suite.tests.iter().map(|test| root.join(test))).current_dir(root);
        self.export(suite.package, &mut command)?;

        let log = printed(&command.output().context("cannot start run-tests.php")?);
        fs::write(root.with_extension("log"), &log)?;
        let statuses = fs::read_to_string(statuses).unwrap_or_default();
        ensure!(!statuses.is_empty(), "run-tests.php ran nothing:\n{log}");
        Ok(Results { statuses, log })
    }

    /// Sets the environment of the tests, for those that start a PHP of their own.
    fn export(&self, package: &Package, command: &mut Command) -> Result<()> {
        command.env("HOWDAH_EXTENSION", self.scratch.libraries.of(package)?);
        command.env("HOWDAH_LIB_DIR", &self.scratch.lib_dir);
        command.env("PHP_CONFIG", &self.php.config);
        // A backtrace would become part of the output that a test compares.
        command.env_remove("RUST_BACKTRACE");
        if let Some(source) = &package.settings.c_reference {
            let library = self.scratch.folder.join(format!("{}-c.so", package.name));
            cc::build(self.php, &package.folder().join(source), &[], &library)?;
            command.env("HOWDAH_C_REFERENCE", library);
        }
        Ok(())
    }
}
