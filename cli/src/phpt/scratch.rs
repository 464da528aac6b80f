//! The folder that one run works in.
//!
//! `run-tests.php` writes beside itself and beside each test. Running copies keeps the source tree
//! clean, needs no right to write in PHP's folders, and lets several runs go on at once.
//!
//! It also gives the paths of tests and libraries to a shell, at best in double quotes. So the folder's path
//! must mean nothing to one.

use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::{DirBuilderExt, symlink};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, process};

use anyhow::{Context, Result};

use crate::cargo::Libraries;
use crate::files;
use crate::php::Php;
use crate::workspace::{Package, Workspace};

/// How long the folder of a failed or interrupted run stays.
const KEEP_FOR: Duration = Duration::from_secs(3 * 60 * 60);

/// A folder under `target/phpt`, or a temporary one if that path is not plain.
pub struct Scratch {
    /// Where it is.
    pub folder: PathBuf,
    /// The copy of `run-tests.php`.
    pub run_tests: PathBuf,
    /// The folder of this run's extensions.
    pub lib_dir: PathBuf,
    /// The copies in it.
    pub libraries: Libraries,
}

impl Scratch {
    /// Makes the folder, with `run-tests.php` and the `built` libraries in it.
    pub fn create(workspace: &Workspace, php: &Php, built: &Libraries) -> Result<Self> {
        let runs = workspace.target_directory.join("phpt");
        fs::create_dir_all(&runs)?;
        let runs = runs.canonicalize()?;
        let folder = if is_plain(&runs) { folder_among(&runs)? } else { temporary_folder()? };

        let (run_tests, lib_dir) = (folder.join("run-tests.php"), folder.join("lib"));
        fs::create_dir_all(&lib_dir)?;
        fs::copy(php.run_tests_script()?, &run_tests)?;
        let mut libraries = Libraries::default();
        for (name, library) in &built.0 {
            let copy = lib_dir.join(library.file_name().context("a library has a name")?);
            fs::hard_link(library, &copy).or_else(|_| fs::copy(library, &copy).map(drop))?;
            libraries.0.insert(name.clone(), copy);
        }
        Ok(Self { folder, run_tests, lib_dir, libraries })
    }

    /// Makes a stand-in for the workspace's root that holds a copy of the package's tests.
    ///
    /// All else in it is a link, so a test can still reach any file by a relative path.
    pub fn mirror(&self, workspace: &Workspace, package: &Package) -> Result<PathBuf> {
        let root = self.folder.join(format!("{}.tree", package.name));
        mirror(&workspace.root, &root, &package.folder().join("tests"), &workspace.target_directory)?;
        Ok(root)
    }

    /// Deletes the folder.
    pub fn remove(self) -> Result<()> {
        fs::remove_dir_all(&self.folder).with_context(|| format!("cannot remove {}", self.folder.display()))
    }
}

/// Whether a shell takes `path` as it is, even without quotes.
pub fn is_plain(path: &Path) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"/._-+@".contains(byte);
    path.as_os_str().as_encoded_bytes().iter().all(is_plain)
}

/// This run's place in `runs`, which is cleared of old ones.
fn folder_among(runs: &Path) -> Result<PathBuf> {
    let folder = runs.join(process::id().to_string());
    for run in files::list(runs)? {
        if run == folder || is_old(&run) {
            // Another run may be removing it too.
            fs::remove_dir_all(run).ok();
        }
    }
    Ok(folder)
}

/// A new folder with a plain path, for this user only.
fn temporary_folder() -> Result<PathBuf> {
    let parent = env::temp_dir().canonicalize().ok().filter(|parent| is_plain(parent));
    let name = format!("howdah-phpt-{:016x}", RandomState::new().hash_one(process::id()));
    let folder = parent.unwrap_or_else(|| "/tmp".into()).join(name);
    let created = fs::DirBuilder::new().mode(0o700).create(&folder);
    created.with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// Whether `run` was last changed more than [`KEEP_FOR`] ago.
fn is_old(run: &Path) -> bool {
    let changed = fs::metadata(run).and_then(|metadata| metadata.modified());
    changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEEP_FOR))
}

/// Recreates `from` at `to`: what is under `copied` as copies, the rest but for `left_out` as links.
fn mirror(from: &Path, to: &Path, copied: &Path, left_out: &Path) -> Result<()> {
    fs::create_dir(to)?;
    for source in files::list(from)?.into_iter().filter(|source| source != left_out) {
        let target = to.join(source.strip_prefix(from)?);
        if !source.starts_with(copied) && !copied.starts_with(&source) {
            symlink(&source, &target)?;
        } else if source.is_dir() {
            mirror(&source, &target, copied, left_out)?;
        } else if source.is_file() && source.extension().is_some_and(|suffix| suffix == "phpt") {
            // `run-tests.php` refuses a test that starts with a byte order mark.
            let text = fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?;
            fs::write(&target, text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text))?;
        } else if source.is_file() {
            fs::copy(&source, &target).with_context(|| format!("cannot copy {}", source.display()))?;
        }
    }
    Ok(())
}
