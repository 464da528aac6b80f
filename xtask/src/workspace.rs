//! The workspace's packages, and what each declares in `[package.metadata.howdah]`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::cargo::{self, Target};
use crate::process::CommandExt;

/// The part of `cargo metadata` that the tasks use.
#[derive(Deserialize)]
pub struct Workspace {
    /// The folder of the root manifest.
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    /// Where Cargo puts what it builds.
    pub target_directory: PathBuf,
    /// The members.
    pub packages: Vec<Package>,
}

impl Workspace {
    /// Describes the workspace around the current folder.
    pub fn load() -> Result<Self> {
        let json = cargo::command("metadata").args(["--no-deps", "--format-version=1"]).read()?;
        let mut workspace: Self = serde_json::from_str(&json).context("cannot read `cargo metadata`")?;
        workspace.packages.sort_by(|a, b| a.name.cmp(&b.name));
        for package in &mut workspace.packages {
            if let Some(table) = package.metadata.get("howdah") {
                package.settings = Settings::deserialize(table)
                    .with_context(|| format!("in [package.metadata.howdah] of `{}`", package.name))?;
            }
        }
        Ok(workspace)
    }

    /// The member called `name`.
    pub fn package(&self, name: &str) -> Result<&Package> {
        let found = self.packages.iter().find(|package| package.name == name);
        found.with_context(|| format!("the workspace has no package named `{name}`"))
    }

    /// The members that PHP can load.
    pub fn extensions(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.targets.iter().any(Target::is_cdylib))
    }
}

/// A member of the workspace.
#[derive(Deserialize)]
pub struct Package {
    /// Its name in Cargo.
    pub name: String,
    /// Its `Cargo.toml`.
    pub manifest_path: PathBuf,
    /// Its `[package.metadata.howdah]`.
    #[serde(skip)]
    pub settings: Settings,
    targets: Vec<Target>,
    metadata: serde_json::Value,
}

impl Package {
    /// The folder of its manifest.
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }
}

/// What a package's tests need.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// How PHP loads it.
    pub load: Load,
    /// Packages to load before it.
    pub also_load: Vec<String>,
    /// Packages to put in `HOWDAH_LIB_DIR` without loading them.
    pub also_build: Vec<String>,
    /// Extensions of the PHP build, loaded where the build has them as shared libraries.
    pub php_extensions: Vec<String>,
    /// A C file, relative to the package, to build and name in `HOWDAH_C_REFERENCE`.
    pub c_reference: Option<PathBuf>,
    /// Programs to install if they are missing.
    pub programs: Vec<String>,
}

/// The INI directive that loads a library.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    /// An ordinary module.
    #[default]
    Extension,
    /// An engine extension.
    ZendExtension,
}

impl Load {
    /// The INI setting that loads `library`.
    pub fn setting(self, library: &Path) -> String {
        match self {
            Self::Extension => format!("extension={}", library.display()),
            Self::ZendExtension => format!("zend_extension={}", library.display()),
        }
    }
}
