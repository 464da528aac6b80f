//! Where a new crate gets Howdah from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::Value;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The options that choose a source.
#[derive(Args)]
#[command(next_help_heading = "Where Howdah comes from (by default, where this program did)")]
pub struct Choice {
    /// A checkout of Howdah
    #[arg(long, value_name = "FOLDER", group = "source")]
    howdah_path: Option<PathBuf>,
    /// A Git repository
    #[arg(long, value_name = "URL", group = "source")]
    howdah_git: Option<String>,
    /// The commit or tag in that repository
    #[arg(long, value_name = "REV", requires = "howdah_git")]
    howdah_rev: Option<String>,
    /// A version in the registry
    #[arg(long, value_name = "VERSION", group = "source")]
    howdah_version: Option<String>,
}

/// A source of Howdah.
#[derive(Debug, PartialEq)]
pub enum Source {
    /// The root of a checkout.
    Checkout(PathBuf),
    /// A folder in which Howdah's `.crate` files were unpacked.
    Unpacked(PathBuf),
    /// A repository, and a revision in it.
    Git(String, Option<String>),
    /// A version in the registry.
    Registry(String),
}

impl Choice {
    /// The source that the options name, or else this program's own.
    pub fn resolve(&self) -> Result<Source> {
        match self {
            Self { howdah_path: Some(folder), .. } => Source::at(folder).with_context(|| {
                format!(
                    "{} does not hold Howdah: give --howdah-path the root of a checkout",
                    folder.display()
                )
            }),
            Self { howdah_git: Some(url), .. } => Ok(Source::Git(url.clone(), self.howdah_rev.clone())),
            Self { howdah_version: Some(version), .. } => Ok(Source::Registry(version.clone())),
            _ => Source::own().context(
                "the source that this program was built from is gone: pass --howdah-path, --howdah-git or \
                 --howdah-version",
            ),
        }
    }
}

impl Source {
    fn own() -> Option<Self> {
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
        match installed_from() {
            Some(id) if id.starts_with("git+") => Self::git(&id),
            Some(id) if !id.starts_with("path+") => Some(Self::Registry(VERSION.into())),
            _ => Self::at(built_in),
        }
    }

    /// Reads Cargo's `git+URL?branch=main#COMMIT`.
    fn git(id: &str) -> Option<Self> {
        let (url, commit) = id.strip_prefix("git+")?.rsplit_once('#')?;
        Some(Self::Git(url.split('?').next()?.into(), Some(commit.into())))
    }

    /// The Howdah in `folder`, or around it if that is one of its crates.
    fn at(folder: &Path) -> Option<Self> {
        folder.canonicalize().ok()?.ancestors().take(2).find_map(|root| {
            let has = |package: &str| root.join(package).join("Cargo.toml").is_file();
            if has("runtime/sys") {
                Some(Self::Checkout(root.into()))
            } else {
                has(&format!("howdah-{VERSION}")).then(|| Self::Unpacked(root.into()))
            }
        })
    }

    /// Whether it exists only on this machine.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Git(url, _) => url.starts_with("file:"),
            other => !matches!(other, Self::Registry(_)),
        }
    }

    /// What follows `howdah =` in `Cargo.toml`.
    pub fn dependency(&self) -> String {
        match self {
            Self::Checkout(root) => path_dependency(root, "runtime"),
            Self::Unpacked(root) => path_dependency(root, &format!("howdah-{VERSION}")),
            Self::Git(url, None) => format!("{{ git = {} }}", quoted(url)),
            Self::Git(url, Some(rev)) => format!("{{ git = {}, rev = {} }}", quoted(url), quoted(rev)),
            Self::Registry(version) => quoted(version),
        }
    }

    /// What the workspace's root `manifest` lacks. A packaged crate asks the registry for the others.
    pub fn patches(&self, manifest: &str) -> String {
        let Self::Unpacked(root) = self else { return String::new() };
        let patch = |name: &str| {
            let path = quoted(&root.join(format!("{name}-{VERSION}")).to_string_lossy());
            // This form may follow a `[patch.crates-io]` that is there already.
            format!("\n[patch.crates-io.{name}]\npath = {path}\n")
        };
        let is_patched = |name: &str| {
            let header = format!("[patch.crates-io.{name}]");
            manifest.lines().map(str::trim).any(|line| line.starts_with(name) || line == header)
        };
        ["howdah-macros", "howdah-sys"].into_iter().filter(|name| !is_patched(name)).map(patch).collect()
    }

    /// The shell command that installs this program from the same source.
    pub fn install_command(&self) -> Result<String> {
        let path = |folder: PathBuf| vec!["--path".into(), folder.display().to_string()];
        let options = match self {
            Self::Checkout(root) => path(root.join("cli")),
            Self::Unpacked(root) => path(root.join(format!("cargo-howdah-{VERSION}"))),
            Self::Git(url, None) => vec!["--git".into(), url.clone()],
            Self::Git(url, Some(rev)) => vec!["--git".into(), url.clone(), "--rev".into(), rev.clone()],
            Self::Registry(version) if version.starts_with(char::is_numeric) => {
                vec!["--version".into(), format!("^{version}")]
            }
            Self::Registry(version) => vec!["--version".into(), version.clone()],
        };
        Ok(format!(
            "cargo install --locked cargo-howdah {}",
            shlex::try_join(options.iter().map(String::as_str))?
        ))
    }
}

/// The source that `cargo install` recorded for this program.
fn installed_from() -> Option<String> {
    let record = env::current_exe().ok()?.parent()?.with_file_name(".crates2.json");
    let record: Value = serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    let prefix = format!("cargo-howdah {VERSION} (");
    let mut ids = record["installs"].as_object()?.keys();
    ids.find_map(|id| id.strip_prefix(&prefix)?.strip_suffix(')')).map(String::from)
}

fn path_dependency(root: &Path, package: &str) -> String {
    format!("{{ path = {} }}", quoted(&root.join(package).to_string_lossy()))
}

/// A TOML string. Its escapes are JSON's.
fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_git_install_is_pinned_to_its_commit() {
        let source = Source::git("git+file:///my%20code/howdah?branch=main#abc123").unwrap();
        assert_eq!(source.dependency(), r#"{ git = "file:///my%20code/howdah", rev = "abc123" }"#);
    }

    #[test]
    fn a_workspace_is_patched_once() {
        let source = Source::Unpacked("/crates".into());
        assert_eq!(source.patches(&source.patches("")), "");
        let added = source.patches("[patch.crates-io]\nhowdah-sys = { path = \"mine\" }");
        assert!(added.contains("howdah-macros") && !added.contains("howdah-sys"));
    }

    #[test]
    fn a_path_stays_text_in_toml_and_in_the_shell() {
        let source = Source::Checkout(r#"/my "code"/$x"#.into());
        assert_eq!(source.dependency(), r#"{ path = "/my \"code\"/$x/runtime" }"#);
        let words = shlex::split(&source.install_command().unwrap()).unwrap();
        assert_eq!(words.last().unwrap(), r#"/my "code"/$x/cli"#);
    }
}
