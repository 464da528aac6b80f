//! Sets up, tests and benchmarks the workspace. Run it as `cargo xtask`.

mod bench;
mod builds;
mod cli;
mod corpus;
mod demo;
mod phpt;
mod setup;
mod soak;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use cargo_howdah::{cargo, cc, files, php, process, workspace};

use crate::cli::Task;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

/// Carries out the task that the command line names.
fn run() -> Result<ExitCode> {
    match cli::parse(lexopt::Parser::from_env())? {
        Task::Help => print!("{}", cli::USAGE),
        Task::Demo { php } => demo::run(php.as_deref())?,
        Task::Test { php } => return test::run(php),
        Task::Phpt(options) => return phpt::run(&options),
        Task::Corpus { php } => corpus::run(php.as_deref())?,
        Task::Soak => return soak::run(),
        Task::Bench(options) => bench::run(&options)?,
        Task::Scale { php } => bench::scale::run(php.as_deref())?,
        Task::Footprint { php } => bench::footprint::run(php.as_deref())?,
        Task::Php { build } => println!("{}", builds::install(&build)?.display()),
    }
    Ok(ExitCode::SUCCESS)
}
