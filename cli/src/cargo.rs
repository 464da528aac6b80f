//! Builds extensions with Cargo.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, CrateType, Message};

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
    // A shim's answers change while no file that Cargo watches does.
    if php.is_behind_shim() {
        cargo.env("HOWDAH_PHP", format!("{} {}", php.version, php.extension_dir.display()));
    }
    cargo
}

/// The shared library of each package that was built, by package name.
#[derive(Default)]
pub struct Libraries(pub BTreeMap<String, PathBuf>);

impl Libraries {
    /// The library of `package`.
    pub fn of(&self, package: &Package) -> Result<&Path> {
        let library = self.0.get(&package.name).map(PathBuf::as_path);
        library.with_context(|| format!("`{}` is not an extension", package.name))
    }
}

/// Builds `packages` in one go.
pub fn build(php: &Php, packages: &[&Package], release: bool) -> Result<Libraries> {
    build_with(command_for(php, "build").args(release.then_some("--release")), packages)
}

/// Builds `packages` with `cargo`, a command that builds and names no package yet.
pub fn build_with(cargo: &mut Command, packages: &[&Package]) -> Result<Libraries> {
    cargo.arg("--lib").args(packages.iter().flat_map(|package| ["--package", &package.id]));
    let libraries = shared_libraries(cargo)?;
    let library_of = |package: &&Package| {
        let library = libraries
            .get(&package.manifest_path)
            .with_context(|| format!("`{}` is not a cdylib, so PHP cannot load it", package.name))?;
        Ok((package.name.clone(), library.clone()))
    };
    packages.iter().map(library_of).collect::<Result<_>>().map(Libraries)
}

/// Runs a `cargo build`, and gives the `cdylib`s it made by the path of their manifest.
pub fn shared_libraries(build: &mut Command) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let library = |Artifact { manifest_path, target, filenames, .. }| {
        let file = filenames.into_iter().find(|file| file.extension() == Some(env::consts::DLL_EXTENSION))?;
        target.crate_types.contains(&CrateType::CDyLib).then(|| (manifest_path.into(), file.into()))
    };
    Ok(artifacts(build.arg(AS_JSON))?.into_iter().filter_map(library).collect())
}

/// Makes Cargo list what it built on standard output, while it shows progress and errors as usual.
pub const AS_JSON: &str = "--message-format=json-render-diagnostics";

/// Runs a Cargo command that has [`AS_JSON`], and gives what it built.
pub fn artifacts(build: &mut Command) -> Result<Vec<Artifact>> {
    let output = build.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "the build failed");
    let artifact = |message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    };
    Ok(Message::parse_stream(&output.stdout[..]).filter_map(artifact).collect())
}
