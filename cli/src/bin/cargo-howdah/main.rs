//! `cargo howdah`: creates, runs, tests and ships PHP extensions.

mod doctor;
mod ini;
mod install;
mod new;
mod package;
mod project;
mod run;
mod stubs;
mod test;
mod toolchain;
mod variant;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser};

use crate::project::{Project, Selection};

/// Creates, runs, tests and ships PHP extensions written with Howdah.
#[derive(Parser)]
#[command(name = "cargo-howdah", bin_name = "cargo howdah", version, max_term_width = 110)]
enum Task {
    /// Create an extension in a new folder
    New(new::Options),
    /// Build the extension, and print the path of its library
    Build(Build),
    /// Build the extension and run PHP with it: a script, `-r CODE` or `-a`
    Run(run::Options),
    /// Run the .phpt files and the #[php_test] functions
    Test(test::Options),
    /// Write a PHP stub file for editors and static analysers
    Stubs(stubs::Options),
    /// Build a release, copy it to PHP's extension folder and enable it
    Install(install::InstallOptions),
    /// Disable the extension and remove its library
    Uninstall(install::UninstallOptions),
    /// Build a release and write the archive that PIE downloads
    Package(package::Options),
    /// Check that this system can build, test and ship extensions
    Doctor(doctor::Options),
    /// One change to a file, which `--sudo` runs as root
    #[command(hide = true, subcommand)]
    Apply(install::Step),
}

#[derive(Args)]
struct Build {
    #[command(flatten)]
    selection: Selection,
    /// Build with optimisations
    #[arg(long)]
    release: bool,
}

fn main() -> ExitCode {
    let outcome = if variant::is_wrapping() { variant::wrap() } else { run() };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    // Cargo passes the subcommand's name first. Someone who starts the program directly does not.
    let words = env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "howdah");
    match Task::parse_from(words.map(|(_, word)| word)) {
        Task::New(options) => new::run(&options)?,
        Task::Build(options) => build(options)?,
        Task::Run(options) => run::run(options)?,
        Task::Test(options) => return test::run(options),
        Task::Stubs(options) => stubs::run(options)?,
        Task::Install(options) => install::install(options)?,
        Task::Uninstall(options) => install::uninstall(options)?,
        Task::Package(options) => package::run(options)?,
        Task::Doctor(options) => return Ok(doctor::run(&options)),
        Task::Apply(step) => step.apply_from_input()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn build(Build { selection, release }: Build) -> Result<()> {
    let project = Project::open(selection, release)?;
    let packages = project.packages()?;
    let libraries = project.build(&packages)?;
    for package in packages {
        println!("{}", libraries.of(package)?.display());
    }
    Ok(())
}

/// Says what is happening, lined up with Cargo's own lines.
fn status(verb: &str, what: impl std::fmt::Display) {
    eprintln!("{verb:>12} {what}");
}
