//! Builds the implementations that ours is compared with.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::{self, Cache};
use super::suite::Reference;
use crate::php::Php;
use crate::process::CommandExt;
use crate::{cargo, cc};

/// The extension of `reference`, built unless the cache has one from the same source and compiler.
pub fn library(php: &Php, cache: &Cache, suite: &Path, reference: &Reference) -> Result<Option<PathBuf>> {
    let Some(source) = &reference.source else { return Ok(None) };
    let source = suite.join(source);
    let is_crate = source.is_dir();
    let mut compiler = if is_crate { Command::new("rustc") } else { cc::compiler() };
    let key = (cache::digest(&source)?, &reference.flags, compiler.arg("--version").read()?);
    let library = cache.file(key, "so", |library| {
        eprintln!("building {} for PHP {}", reference.name, php.version);
        if is_crate {
            let built = build_crate(php, cache, &source, &reference.flags);
            fs::copy(built.context("--no-peers leaves out the other frameworks")?, library)?;
            Ok(())
        } else {
            cc::build(php, &source, &reference.flags, library)
        }
    });
    library.map(Some).with_context(|| format!("cannot build {}", reference.name))
}

/// Builds a crate that is its own workspace, and gives its shared library.
fn build_crate(php: &Php, cache: &Cache, folder: &Path, flags: &[String]) -> Result<PathBuf> {
    let manifest = folder.join("Cargo.toml").canonicalize()?;
    let mut cargo = cargo::command("build");
    cargo.arg("--release").args(flags).arg("--manifest-path").arg(&manifest);
    cargo.arg("--target-dir").arg(&cache.cargo_target).env("PHP", &php.binary).env("PHP_CONFIG", &php.config);
    cargo::shared_libraries(&mut cargo)?.remove(&manifest).context("the crate is not a cdylib")
}
