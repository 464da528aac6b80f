//! Remembers reference builds and their figures, in the user's cache so that checkouts share them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use anyhow::{Context, Result};

use crate::files;
use crate::php::Php;

/// The cache of one PHP build.
pub struct Cache {
    /// The target folder for reference crates, shared by all PHP builds.
    pub cargo_target: PathBuf,
    folder: PathBuf,
}

impl Cache {
    /// Opens `$XDG_CACHE_HOME/howdah`, by default `~/.cache/howdah`.
    pub fn open(php: &Php) -> Result<Self> {
        let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|base| base.is_absolute());
        let base =
            base.or_else(|| Some(env::home_dir()?.join(".cache"))).context("cannot find the home folder")?;
        let root = base.join("howdah");
        let identity = hash((&php.binary, fs::metadata(&php.binary)?.modified()?));
        let folder = root.join(format!("php-{}-{identity:016x}", php.version));
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { cargo_target: root.join("cargo-target"), folder })
    }

    /// The file for `key`. If it is missing, `make` first writes it to the path it is given.
    pub fn file(
        &self,
        key: impl Hash,
        suffix: &str,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let file = self.folder.join(format!("{:016x}.{suffix}", hash(key)));
        if !file.exists() {
            // Renaming means that no other run sees half a file.
            let partial = file.with_extension(format!("{}.partial", process::id()));
            make(&partial)?;
            fs::rename(&partial, &file)?;
        }
        Ok(file)
    }

    /// The figure for `key`, from `measure` the first time.
    pub fn figure(&self, key: impl Hash, measure: impl FnOnce() -> Result<f64>) -> Result<f64> {
        let file = self.file(key, "txt", |file| Ok(fs::write(file, measure()?.to_string())?))?;
        fs::read_to_string(&file)?.parse().with_context(|| format!("{} is damaged", file.display()))
    }
}

/// A digest of a file's content, or of the names and contents of the files under a folder.
pub fn digest(path: &Path) -> Result<u64> {
    if path.is_dir() {
        return digest_each(path, files::walk(path)?);
    }
    Ok(hash(fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// A digest of the PHP files under `folder`.
pub fn digest_scripts(folder: &Path) -> Result<u64> {
    let mut scripts = files::walk(folder)?;
    scripts.retain(|file| file.extension().is_some_and(|suffix| suffix == "php" || suffix == "inc"));
    digest_each(folder, scripts)
}

/// A digest of `files` that does not depend on where their `folder` is.
fn digest_each(folder: &Path, files: Vec<PathBuf>) -> Result<u64> {
    let parts = files.iter().map(|file| Ok((file.strip_prefix(folder)?, digest(file)?)));
    Ok(hash(parts.collect::<Result<Vec<_>>>()?))
}

/// A hash that is the same in every run. A new Rust may change it, which only empties the cache.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
