//! The workspace's packages, and what each declares in `[package.metadata.howdah]`.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{CrateType, MetadataCommand};
use serde::Deserialize;

/// The part of `cargo metadata` that is used here.
pub struct Workspace {
    /// The folder of the root manifest.
    pub root: PathBuf,
    /// Where Cargo puts what it builds.
    pub target_directory: PathBuf,
    /// The members.
    pub packages: Vec<Package>,
}

impl Workspace {
    /// Describes the workspace around the current folder.
    pub fn load() -> Result<Self> {
        Self::around(None)
    }

    /// Describes the workspace around `manifest`, or else around the current folder.
    pub fn around(manifest: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(manifest) = manifest {
            command.manifest_path(manifest);
        }
        let metadata = match command.no_deps().exec() {
            Err(cargo_metadata::Error::CargoMetadata { stderr }) => {
                bail!("{}", stderr.trim().trim_start_matches("error: "))
            }
            other => other.context("cannot run `cargo metadata`")?,
        };
        let mut packages = metadata.packages.into_iter().map(Package::new).collect::<Result<Vec<_>>>()?;
        packages.sort_by(|a, b| a.name.cmp(&b.name));
        let (root, target_directory) = (metadata.workspace_root.into(), metadata.target_directory.into());
        Ok(Self { root, target_directory, packages })
    }

    /// The member called `name`.
    pub fn package(&self, name: &str) -> Result<&Package> {
        let found = self.packages.iter().find(|package| package.name == name);
        found.with_context(|| format!("the workspace has no package named `{name}`"))
    }

    /// The members that PHP can load.
    pub fn extensions(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.ensure_extension().is_ok())
    }

    /// The extensions called `names`, or all of them if there is no name.
    pub fn named_or_all(&self, names: &[String]) -> Result<Vec<&Package>> {
        for name in names {
            self.package(name)?.ensure_extension()?;
        }
        Ok(self.extensions().filter(|package| names.is_empty() || names.contains(&package.name)).collect())
    }

    /// `packages`, and those that they name in `also-load` and `also-build`.
    pub fn with_companions(&self, packages: &[&Package]) -> Result<Vec<&Package>> {
        let mut names = BTreeSet::new();
        for Package { name, settings, .. } in packages {
            names.extend(settings.also_load.iter().chain(&settings.also_build).chain([name]));
        }
        names.into_iter().map(|name| self.package(name)).collect()
    }
}

/// A member of the workspace.
pub struct Package {
    /// Its name in Cargo.
    pub name: String,
    /// What `--package` takes. The name alone is ambiguous when a dependency has it too.
    pub id: String,
    /// Its version.
    pub version: String,
    /// Its `Cargo.toml`.
    pub manifest_path: PathBuf,
    /// Its `[package.metadata.howdah]`.
    pub settings: Settings,
    /// The name of its library, with underscores.
    pub library_name: String,
    /// The `crate-type` of its library.
    pub crate_types: Vec<CrateType>,
    uses_howdah: bool,
}

impl Package {
    fn new(package: cargo_metadata::Package) -> Result<Self> {
        let settings = package.metadata.get("howdah").map(Settings::deserialize).transpose();
        let library = package.targets.iter().find(|target| target.is_cdylib());
        Ok(Self {
            settings: settings
                .with_context(|| format!("in [package.metadata.howdah] of `{}`", package.name))?
                .unwrap_or_default(),
            name: package.name.to_string(),
            id: package.id.repr,
            version: package.version.to_string(),
            manifest_path: package.manifest_path.into(),
            library_name: library.map(|library| library.name.replace('-', "_")).unwrap_or_default(),
            crate_types: library.map(|library| library.crate_types.clone()).unwrap_or_default(),
            uses_howdah: package.dependencies.iter().any(|dependency| dependency.name == "howdah"),
        })
    }

    /// The folder of its manifest.
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }

    /// Fails, saying what to change, unless the package is a PHP extension.
    pub fn ensure_extension(&self) -> Result<()> {
        let (name, manifest) = (&self.name, self.manifest_path.display());
        ensure!(
            self.uses_howdah,
            "`{name}` is not an extension: add `howdah` to [dependencies] in {manifest}"
        );
        ensure!(
            self.crate_types.contains(&CrateType::CDyLib),
            "`{name}` is not an extension: put `crate-type = [\"cdylib\"]` under [lib] in {manifest}"
        );
        Ok(())
    }
}

/// What a package's tests need.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// How PHP loads it, if not by the first directive that works.
    pub load: Option<Load>,
    /// Packages to load before it.
    pub also_load: Vec<String>,
    /// Packages to put in `HOWDAH_LIB_DIR` without loading them.
    pub also_build: Vec<String>,
    /// Extensions of the PHP build, loaded where the build has them as shared libraries.
    pub php_extensions: Vec<String>,
    /// An extension of PHP's whose place it takes. Its tests are skipped on a PHP with that compiled in.
    pub replaces: Option<String>,
    /// A C file, relative to the package, to build and name in `HOWDAH_C_REFERENCE`.
    pub c_reference: Option<PathBuf>,
    /// Programs to install if they are missing.
    pub programs: Vec<String>,
}

/// The INI directive that loads a library.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    /// An ordinary module.
    Extension,
    /// An engine extension.
    ZendExtension,
}

impl Load {
    /// The INI setting that loads `library`.
    pub fn setting(self, library: &Path) -> String {
        // `php -d` puts a value that starts with a slash in double quotes, and escapes nothing.
        let path = library.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"").replace("${", "\\${");
        format!("{self}={path}")
    }
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Extension => "extension",
            Self::ZendExtension => "zend_extension",
        })
    }
}
