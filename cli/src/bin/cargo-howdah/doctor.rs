//! `cargo howdah doctor`: what the system has, and how to get what it lacks.

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use cargo_howdah::load::Startup;
use cargo_howdah::php::{self, Answer, Php};
use cargo_howdah::system::{Need, detect};
use clap::Args;

use crate::ini::Config;
use crate::toolchain::{self, PhpChoice, advice};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    php: PhpChoice,
}

/// Prints a line for each check. Fails if an extension could not be built and tested.
pub fn run(options: &Options) -> ExitCode {
    let mut report = Report { problems: 0 };
    report.required("Rust", rust());
    report.required("C compiler", presence(Need::Compiler, "for the glue to the engine"));
    report.required("libclang", presence(Need::Libclang, "for reading PHP's headers"));
    match options.php.probe() {
        Err(error) => report.required("PHP", Err(error)),
        Ok(php) => {
            report.required("PHP", describe(&php));
            report
                .required("run-tests.php", php.run_tests_script().map(|script| script.display().to_string()));
            report.optional("extensions", Ok(php.extension_dir.display().to_string()));
            report.optional("ini files", settings(&php));
            report.optional("php on PATH", same_on_path(&php));
        }
    }
    report.optional("valgrind", presence(Need::Program("valgrind"), "for `test --valgrind`"));
    for program in ["autoconf", "make"] {
        report.optional(program, presence(Need::Program(program), "for phpize and PIE"));
    }
    if report.problems == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Report {
    problems: usize,
}

impl Report {
    fn required(&mut self, what: &str, finding: Result<String>) {
        self.problems += usize::from(finding.is_err());
        print("error", what, finding);
    }

    fn optional(&self, what: &str, finding: Result<String>) {
        print("note", what, finding);
    }
}

fn print(severity: &str, what: &str, finding: Result<String>) {
    let (mark, text) = finding.map_or_else(|error| (severity, format!("{error:#}")), |text| ("ok", text));
    println!("{mark:<6}{what:<15}{text}");
}

fn presence(need: Need, purpose: &str) -> Result<String> {
    ensure!(detect::is_met(need), "missing, {purpose}: {}", advice(need));
    Ok(purpose.into())
}

fn rust() -> Result<String> {
    let (release, oldest) = (toolchain::rustc("release")?, env!("CARGO_PKG_RUST_VERSION"));
    ensure!(minor(&release) >= minor(oldest), "{release} is older than {oldest}: run `rustup update`");
    Ok(format!("{release} for {}", toolchain::rustc("host")?))
}

fn describe(php: &Php) -> Result<String> {
    let (version, config) = (&php.version, php.config.display());
    ensure!(minor(version) >= [8, 1], "{config} is for {version}: pass the --php-config of 8.1 or later");
    let facts = "PHP_VERSION . (PHP_ZTS ? ' ZTS' : ' NTS') . (PHP_DEBUG ? ' debug' : '')";
    let actual = Answer::of(&mut php.command(&[]), facts)?.value;
    ensure!(
        minor(&actual) == minor(version),
        "{config} has the headers of {version}, but its PHP is {actual}: install the same version of both"
    );
    Ok(format!("{actual}, through {config}"))
}

fn settings(php: &Php) -> Result<String> {
    let Startup { output, .. } = Startup::of(&mut Command::new(&php.binary))?;
    ensure!(
        output.is_empty(),
        "PHP complains at startup; see `php --ini` for the files to correct: {output}"
    );
    let config = Config::of(php)?;
    Ok(config.scanned.last().unwrap_or(&config.main).display().to_string())
}

fn same_on_path(php: &Php) -> Result<String> {
    let on_path = php::locate(Path::new("php"))?;
    let binary = Answer::of(Command::new(&on_path).arg("-n"), "PHP_BINARY")?.value;
    ensure!(
        binary == Answer::of(&mut php.command(&[]), "PHP_BINARY")?.value,
        "{} is another PHP, which may not load what is built for this one: use `cargo howdah run`, or pass its \
         --php-config",
        on_path.display()
    );
    Ok(on_path.display().to_string())
}

/// The first two numbers of a version.
fn minor(version: &str) -> [u32; 2] {
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    [(); 2].map(|()| numbers.next().unwrap_or(0))
}
