//! The packages that a command is about, and their builds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_howdah::cargo::{self, Libraries};
use cargo_howdah::load::{self, Loaded};
use cargo_howdah::php::{Mode, Php};
use cargo_howdah::workspace::{Package, Workspace};
use clap::Args;

use crate::toolchain::PhpChoice;

/// The options of every command that builds.
#[derive(Args)]
#[command(next_help_heading = "Build options")]
pub struct Selection {
    #[command(flatten)]
    php: PhpChoice,
    /// The extension, in a workspace [default: the one in the current folder, else all]
    #[arg(short, long, value_name = "NAME")]
    package: Vec<String>,
    /// The Cargo.toml to start from
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Cargo features to turn on
    #[arg(long, value_name = "LIST")]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
}

/// A workspace, and the PHP and options to build it with.
pub struct Project {
    /// The workspace.
    pub workspace: Workspace,
    /// The PHP.
    pub php: Php,
    /// Whether builds are optimised.
    pub release: bool,
    selection: Selection,
}

impl Project {
    /// Finds the workspace and the PHP.
    pub fn open(selection: Selection, release: bool) -> Result<Self> {
        let workspace = match Workspace::around(selection.manifest_path.as_deref()) {
            Err(error) if error.to_string().starts_with("could not find `Cargo.toml`") => {
                bail!("{error}: go to an extension's folder, or make one with `cargo howdah new NAME`")
            }
            other => other?,
        };
        Ok(Self { workspace, php: selection.php.probe()?, release, selection })
    }

    /// The selected extensions. There is at least one.
    pub fn packages(&self) -> Result<Vec<&Package>> {
        let Self { workspace, selection, .. } = self;
        let all = workspace.named_or_all(&selection.package)?;
        if !selection.package.is_empty() {
            return Ok(all);
        }
        let here = selection.manifest_path.clone().map_or_else(env::current_dir, Ok)?.canonicalize()?;
        let holds_here = |folder: &Path| folder.canonicalize().is_ok_and(|folder| here.starts_with(folder));
        let around = workspace.packages.iter().filter(|package| holds_here(package.folder()));
        if let Some(nearest) = around.max_by_key(|package| package.folder()) {
            match nearest.ensure_extension() {
                // The root package of a workspace may leave the extension to a member.
                Err(_) if nearest.folder() == workspace.root && !all.is_empty() => {}
                verdict => return verdict.map(|()| vec![nearest]),
            }
        }
        ensure!(!all.is_empty(), "the workspace has no extension: add one with `cargo howdah new NAME`");
        Ok(all)
    }

    /// The selected extension, for commands that take one.
    pub fn package(&self) -> Result<&Package> {
        match self.packages()?[..] {
            [package] => Ok(package),
            ref several => {
                let names: Vec<_> = several.iter().map(|package| package.name.as_str()).collect();
                bail!("choose one extension with `-p`: {}", names.join(", "))
            }
        }
    }

    /// A Cargo command with the chosen PHP and options.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let Selection { features, all_features, no_default_features, locked, offline, .. } = &self.selection;
        let mut cargo = cargo::command_for(&self.php, subcommand);
        if let Some(manifest) = &self.selection.manifest_path {
            cargo.arg("--manifest-path").arg(manifest);
        }
        cargo.args(features.iter().flat_map(|list| ["--features", list]));
        cargo.args(all_features.then_some("--all-features"));
        cargo.args(no_default_features.then_some("--no-default-features"));
        cargo.args(locked.then_some("--locked")).args(offline.then_some("--offline"));
        cargo
    }

    /// Builds `packages` and those that they are loaded with.
    pub fn build(&self, packages: &[&Package]) -> Result<Libraries> {
        let packages = self.workspace.with_companions(packages)?;
        // Cargo does no link-time optimisation of a crate that is also built as an `rlib`.
        let drops_rlib = self.release && matches!(packages[..], [one] if one.crate_types.len() > 1);
        let mut cargo = self.cargo(if drops_rlib { "rustc" } else { "build" });
        cargo.args(drops_rlib.then_some("--crate-type=cdylib")).args(self.release.then_some("--release"));
        cargo::build_with(&mut cargo, &packages)
    }

    /// Builds `package`, and proves that PHP loads it.
    pub fn build_and_load(&self, package: &Package) -> Result<(PathBuf, Loaded)> {
        let libraries = self.build(&[package])?;
        Ok((libraries.of(package)?.to_owned(), self.load(package, &libraries)?))
    }

    /// Proves that PHP loads `package` from among `libraries`.
    pub fn load(&self, package: &Package, libraries: &Libraries) -> Result<Loaded> {
        load::package(&self.workspace, &self.php, package, libraries, Mode::Plain)
    }

    /// The folder for what these commands write, made if it is missing.
    pub fn output_folder(&self) -> Result<PathBuf> {
        let folder = self.workspace.target_directory.join("howdah");
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }
}
