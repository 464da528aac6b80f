//! The installed library, told apart from others of its name.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cargo_howdah::php::Php;

use super::journal::Journal;
use super::same_file;
use crate::ini::Config;

/// The place of an extension's library in a PHP.
pub struct Library {
    /// Where it is installed.
    pub file: PathBuf,
    /// What PHP loads when given only the name.
    by_name: PathBuf,
}

impl Library {
    /// The place for `name`. Another extension's file there is an error, unless `force` is set.
    pub fn of(name: &str, php: &Php, config: &Config, force: bool) -> Result<Self> {
        let [file, by_name] =
            [&php.extension_dir, &config.extension_dir].map(|folder| folder.join(format!("{name}.so")));
        ensure!(
            force || !file.exists() || is_made_with_howdah(&file),
            "{} is another extension, not made with Howdah: rename your crate, or add `--force`",
            file.display()
        );
        Ok(Self { file, by_name })
    }

    /// Whether `value`, the name or the path in a directive, stands for this library.
    pub fn is_meant_by(&self, value: &str) -> bool {
        let target = self.target_of(value);
        // Another SAPI may look for a name in another folder.
        same_file(target, &self.file) || !value.contains('/') && !target.exists()
    }

    /// Whether `value` stands for this library or for another build of it.
    pub fn may_replace(&self, value: &str) -> bool {
        self.is_meant_by(value) || is_made_with_howdah(self.target_of(value))
    }

    fn target_of<'a>(&'a self, value: &'a str) -> &'a Path {
        if value.contains('/') { Path::new(value) } else { &self.by_name }
    }

    /// The files that `install --ini` has been given, which PHP's command line may know nothing of.
    pub fn named_inis(&self) -> Vec<PathBuf> {
        let list = fs::read(self.list()).unwrap_or_default();
        let lines = list.split(|byte| *byte == b'\n').filter(|line| !line.is_empty());
        lines.map(|line| OsStr::from_bytes(line).into()).collect()
    }

    /// Adds to [`named_inis`](Self::named_inis).
    pub fn note_ini(&self, ini: &Path, journal: &mut Journal) -> Result<()> {
        if self.named_inis().iter().any(|noted| noted == ini) {
            return Ok(());
        }
        let list = fs::read(self.list()).unwrap_or_default();
        journal.write(&self.list(), &[&list, ini.as_os_str().as_bytes(), b"\n"].concat())
    }

    /// Removes the library and its list.
    pub fn remove(&self, journal: &mut Journal) -> Result<()> {
        [&self.file, &self.list()]
            .iter()
            .filter(|file| file.exists())
            .try_for_each(|file| journal.remove(file))
    }

    fn list(&self) -> PathBuf {
        self.file.with_extension("inis")
    }
}

/// The runtime gives its name to the engine when it resumes a bailout.
fn is_made_with_howdah(file: &Path) -> bool {
    fs::read(file).is_ok_and(|bytes| bytes.windows(7).any(|window| window == b"howdah\0"))
}
