//! `cargo howdah test`: the `.phpt` files, and then each `#[php_test]` in a PHP process of its own.

use std::process::{Command, ExitCode, Stdio};
use std::thread;

use anyhow::{Result, ensure};
use cargo_howdah::php::{Answer, Mode};
use cargo_howdah::phpt::{self, Conditions, Outcome, Tally};
use cargo_howdah::process::{cores, printed};
use cargo_howdah::system::{Need, detect};
use cargo_howdah::workspace::Package;
use clap::Args;

use crate::project::{Project, Selection};
use crate::status;
use crate::toolchain::advice;
use crate::variant::{NAMESPACE, Variant};

#[derive(Args)]
pub struct Options {
    /// Run only tests whose path or name contains one of these
    filters: Vec<String>,
    /// Run each test under valgrind, and fail on any memory error
    #[arg(long)]
    valgrind: bool,
    /// Run the .phpt files with opcache
    #[arg(long)]
    opcache: bool,
    /// Run the .phpt files with opcache and the JIT
    #[arg(long)]
    jit: bool,
    /// Also run #[php_test] functions that have #[ignore]
    #[arg(long)]
    include_ignored: bool,
    /// Build with optimisations
    #[arg(long)]
    release: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let Options { filters, valgrind, opcache, jit, include_ignored, release, selection } = options;
    let need = Need::Program("valgrind");
    ensure!(!valgrind || detect::is_met(need), "valgrind is missing: {}", advice(need));
    let project = Project::open(selection, release)?;
    let Project { workspace, php, .. } = &project;
    let packages = project.packages()?;

    let mut total = Tally::default();
    let suites = phpt::suites(workspace, &packages, &filters)?;
    if !suites.is_empty() {
        let built = project.build(&packages)?;
        status(
            "Running",
            format!(".phpt files: {}", suites.iter().map(|suite| suite.tests.len()).sum::<usize>()),
        );
        let mode = [(jit, Mode::Jit), (opcache, Mode::Opcache)].into_iter().find(|(is_on, _)| *is_on);
        let mode = mode.map_or(Mode::Plain, |(_, mode)| mode);
        total += phpt::run(workspace, php, &built, &suites, Conditions { mode, valgrind, soak: false })?;
    }
    let rust_tests = RustTests { project: &project, filters: &filters, valgrind, include_ignored };
    for package in packages {
        total += rust_tests.run(package)?;
    }

    // A typo in a filter must not pass.
    let count = total.passed + total.failed + total.skipped;
    ensure!(
        count > 0 || filters.is_empty(),
        "no .phpt file or #[php_test] matches `{}`",
        filters.join("`, `")
    );
    println!("{total}");
    Ok(if total.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// How to run `#[php_test]` functions.
struct RustTests<'a> {
    project: &'a Project,
    filters: &'a [String],
    valgrind: bool,
    include_ignored: bool,
}

impl RustTests<'_> {
    fn run(&self, package: &Package) -> Result<Tally> {
        let php = &self.project.php;
        let settings = Variant::Tests.load(self.project, package)?.settings;
        let listing =
            Answer::of(&mut php.command(&settings), &format!(r"({NAMESPACE} . '\list_tests')()"))?.value;
        let mut tests: Vec<(&str, Option<&str>)> = listing
            .lines()
            .map(|line| line.split_once('\t').map_or((line, None), |(name, reason)| (name, Some(reason))))
            .filter(|(name, _)| {
                self.filters.is_empty() || self.filters.iter().any(|piece| name.contains(piece))
            })
            .collect();
        tests.sort_unstable();

        let mut tally = Tally::default();
        if tests.is_empty() {
            return Ok(tally);
        }
        status("Running", format!("#[php_test] functions: {}", tests.len()));
        let outcome = |(name, ignored): &(&str, Option<&str>)| match ignored {
            Some("") if !self.include_ignored => Outcome::Skipped("ignored".into()),
            Some(reason) if !self.include_ignored => Outcome::Skipped((*reason).into()),
            _ => self.execute(php.command(&settings), name),
        };
        for batch in tests.chunks(cores()) {
            thread::scope(|scope| {
                let running: Vec<_> =
                    batch.iter().map(|test| (test.0, scope.spawn(|| outcome(test)))).collect();
                for (name, thread) in running {
                    tally.report(name, thread.join().expect("running a program does not panic"));
                }
            });
        }
        println!("{} #[php_test] on PHP {}: {tally}", package.name, php.version);
        Ok(tally)
    }

    fn execute(&self, mut php: Command, name: &str) -> Outcome {
        if self.valgrind {
            let mut valgrind = Command::new("valgrind");
            valgrind.args(["--quiet", "--error-exitcode=99"]).arg(php.get_program()).args(php.get_args());
            valgrind.env("USE_ZEND_ALLOC", "0").env("ZEND_DONT_UNLOAD_MODULES", "1");
            php = valgrind;
        }
        // Only a test that returns gets as far as the mark.
        let driver = format!(
            r#"try {{ ({NAMESPACE} . '\run_test')($argv[1]); }}
            catch (Throwable $failure) {{ echo $failure->getMessage(); exit(1); }}
            echo "\1returned";"#
        );
        let output = match php.args(["-r", &driver, "--", name]).stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) => return Outcome::Failed(format!("cannot start PHP: {error}")),
        };
        let text = printed(&output);
        let has_returned = text.contains("\u{1}returned");
        let ending = match output.status.code() {
            Some(0) if !has_returned => "the script ended before the test did".into(),
            // A debug build of PHP reports leaks, and still exits with 0.
            Some(0) if !text.contains("memory leaks detected ===") => return Outcome::Passed,
            Some(0 | 1) => String::new(),
            Some(99) if self.valgrind => "valgrind found memory errors".into(),
            _ => format!("PHP ended with {}", output.status),
        };
        Outcome::Failed(format!("{}\n{ending}", text.replace("\u{1}returned", "")).trim().into())
    }
}
