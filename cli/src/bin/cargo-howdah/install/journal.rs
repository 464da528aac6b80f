//! Changes files so that each change is whole, and all can be taken back.

use std::env;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_howdah::process::CommandExt;
use clap::Subcommand;
use tempfile::NamedTempFile;

use crate::{ini, status};

/// One change.
#[derive(Subcommand)]
pub enum Step {
    /// Replaces a file.
    Write { path: PathBuf },
    /// Makes a symbolic link.
    Link { path: PathBuf, target: PathBuf },
    /// Removes a file or a link.
    Remove { path: PathBuf },
}

impl Step {
    /// Makes the change, with standard input as the contents.
    pub fn apply_from_input(&self) -> Result<()> {
        let mut contents = Vec::new();
        io::stdin().read_to_end(&mut contents)?;
        Ok(self.apply(&contents)?)
    }

    fn apply(&self, contents: &[u8]) -> io::Result<()> {
        match self {
            Self::Write { path } => replace(path, contents),
            Self::Link { path, target } => symlink(target, path),
            Self::Remove { path } => fs::remove_file(path),
        }
    }

    fn apply_as_root(&self, contents: &[u8]) -> Result<()> {
        let mut input = tempfile::tempfile()?;
        input.write_all(contents)?;
        input.rewind()?;
        let mut sudo = Command::new("sudo");
        sudo.arg(env::current_exe()?).arg("apply").stdin(input);
        match self {
            Self::Write { path } => sudo.args(["write", "--"]).arg(path),
            Self::Link { path, target } => sudo.args(["link", "--"]).args([path, target]),
            Self::Remove { path } => sudo.args(["remove", "--"]).arg(path),
        };
        sudo.run()
    }

    fn path(&self) -> &Path {
        let (Self::Write { path } | Self::Link { path, .. } | Self::Remove { path }) = self;
        path
    }
}

/// Renames a new file over `path`. No reader sees half of it, and a process that has the old one mapped
/// keeps running.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // Only root may give a file away.
        fchown(&draft, Some(old.uid()), Some(old.gid())).ok();
    }
    draft.as_file().set_permissions(old.map_or(Permissions::from_mode(0o644), |old| old.permissions()))?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

/// The changes made so far.
pub struct Journal {
    as_root: bool,
    undo: Vec<(Step, Vec<u8>)>,
}

impl Journal {
    /// Runs `body`, and takes its changes back if it fails. Gives whether anything changed.
    pub fn transact(as_root: bool, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        let mut journal = Self { as_root, undo: Vec::new() };
        let outcome = body(&mut journal);
        if outcome.is_err() {
            for (step, contents) in journal.undo.iter().rev() {
                match journal.apply(step, contents) {
                    Ok(()) => status("Undid", format!("the change to {}", step.path().display())),
                    Err(error) => eprintln!("error: {error:#}"),
                }
            }
        }
        outcome.map(|()| !journal.undo.is_empty())
    }

    /// Gives `path` these contents, unless it has them.
    pub fn write(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        if fs::read(path).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        self.record("Wrote", Step::Write { path: path.into() }, contents)
    }

    /// Makes `path` a link to `target`.
    pub fn link(&mut self, path: &Path, target: &Path) -> Result<()> {
        self.record("Linked", Step::Link { path: path.into(), target: target.into() }, &[])
    }

    /// Removes `path`.
    pub fn remove(&mut self, path: &Path) -> Result<()> {
        self.record("Removed", Step::Remove { path: path.into() }, &[])
    }

    fn record(&mut self, verb: &str, step: Step, contents: &[u8]) -> Result<()> {
        let path = step.path().to_owned();
        let undo = match (&step, fs::read_link(&path)) {
            (Step::Remove { .. }, Ok(target)) => (Step::Link { path, target }, Vec::new()),
            _ if path.exists() => (Step::Write { path }, ini::read(step.path())?),
            _ => (Step::Remove { path }, Vec::new()),
        };
        self.apply(&step, contents)?;
        self.undo.push(undo);
        status(verb, step.path().display());
        Ok(())
    }

    fn apply(&self, step: &Step, contents: &[u8]) -> Result<()> {
        if self.as_root {
            return step.apply_as_root(contents);
        }
        let path = step.path().display();
        match step.apply(contents) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                bail!("you may not change {path}: add `--sudo`, which builds as you and writes as root")
            }
            other => other.with_context(|| format!("cannot change {path}")),
        }
    }
}
