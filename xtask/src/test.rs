//! `cargo xtask test`: every test of the workspace, on one PHP.

use std::process::ExitCode;

use anyhow::Result;

use crate::process::CommandExt;
use crate::workspace::Workspace;
use crate::{cargo, phpt, setup};

/// Runs the Rust tests and then, even if some failed, the `.phpt` files.
pub fn run(build: Option<String>) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let programs = workspace.packages.iter().flat_map(|package| &package.settings.programs);
    let php = setup::prepare(build.as_deref(), programs.map(String::as_str))?;

    let mut cargo = cargo::command_for(&php, "test");
    cargo.args(["--workspace", "--no-fail-fast"]);
    // An extension calls into the PHP that loads it, so it cannot be linked into a test program.
    for extension in workspace.extensions() {
        cargo.args(["--exclude", &extension.name]);
    }
    let rust = cargo.run();
    let phpt = phpt::run(&phpt::Options { php: build, ..Default::default() })?;
    rust.map(|()| phpt)
}
