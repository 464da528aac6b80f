//! `cargo xtask demo`: the shortest way to see an extension run.

use anyhow::Result;

use crate::process::CommandExt;
use crate::workspace::{Load, Workspace};
use crate::{cargo, setup};

/// Builds `myext` and runs its `demo.php`.
pub fn run(build: Option<&str>) -> Result<()> {
    let workspace = Workspace::load()?;
    let package = workspace.package("myext")?;
    let php = setup::prepare(build, [])?;
    let libraries = cargo::build(&php, &[package], false)?;
    let mut demo = php.command(&[Load::Extension.setting(libraries.of(package)?)]);
    demo.arg(package.folder().join("demo.php"));
    eprintln!("running: {}", demo.line());
    demo.run()
}
