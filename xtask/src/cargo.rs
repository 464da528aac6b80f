//! Builds extensions with Cargo.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::php::Php;
use crate::workspace::Package;

/// A Cargo command that sees the environment a user's own would, so that the two share build results.
pub fn command(subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
    }
    cargo.arg(subcommand);
    cargo
}

/// A Cargo command that compiles against `php`.
pub fn command_for(php: &Php, subcommand: &str) -> Command {
    let mut cargo = command(subcommand);
    // Spelling out the default would change PHP_CONFIG, and so rebuild what a plain `cargo build` just built.
    if !php.is_default {
        cargo.env("PHP_CONFIG", &php.config);
    }
    cargo
}

/// Builds `packages` in one go, and gives the shared library of each by package name.
pub fn build(php: &Php, packages: &[&Package], release: bool) -> Result<BTreeMap<String, PathBuf>> {
    let mut cargo = command_for(php, "build");
    cargo.arg("--lib").args(release.then_some("--release"));
    for package in packages {
        cargo.args(["--package", &package.name]);
    }
    let libraries = shared_libraries(&mut cargo)?;
    let library_of = |package: &&Package| {
        let library = libraries
            .get(&package.manifest_path)
            .with_context(|| format!("`{}` is not a cdylib, so PHP cannot load it", package.name))?;
        Ok((package.name.clone(), library.clone()))
    };
    packages.iter().map(library_of).collect()
}

/// Runs a `cargo build`, and gives the `cdylib`s it made by the path of their manifest.
pub fn shared_libraries(build: &mut Command) -> Result<BTreeMap<PathBuf, PathBuf>> {
    build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = build.output().context("cannot start cargo")?;
    ensure!(output.status.success(), "the build failed");
    let artifacts =
        output.stdout.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    Ok(artifacts.filter_map(Artifact::into_shared_library).collect())
}

/// Cargo's message about a compiled target.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    target: Target,
    filenames: Vec<PathBuf>,
}

impl Artifact {
    /// The manifest and the library, if this is a `cdylib`.
    fn into_shared_library(self) -> Option<(PathBuf, PathBuf)> {
        let is_shared =
            |file: &PathBuf| file.extension().is_some_and(|suffix| suffix == env::consts::DLL_EXTENSION);
        let library = self.filenames.into_iter().find(is_shared)?;
        self.target.is_cdylib().then_some((self.manifest_path, library))
    }
}

/// A library, program or test of a package, as Cargo describes it.
#[derive(Deserialize)]
pub struct Target {
    crate_types: Vec<String>,
}

impl Target {
    /// Whether it is a shared library with a C interface.
    pub fn is_cdylib(&self) -> bool {
        self.crate_types.iter().any(|kind| kind == "cdylib")
    }
}
