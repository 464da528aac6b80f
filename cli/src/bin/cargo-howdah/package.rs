//! `cargo howdah package`: the archive of a prebuilt library, under the name that PIE looks for.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_howdah::php::Answer;
use clap::Args;
use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::project::{Project, Selection};
use crate::{ini, status, toolchain};

#[derive(Args)]
pub struct Options {
    /// The release's Git tag, which PIE takes as the version [default: the crate's version]
    #[arg(long)]
    tag: Option<String>,
    /// The folder to write to [default: target/howdah]
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

/// Writes the archive, and prints its path.
pub fn run(options: Options) -> Result<()> {
    let project = Project::open(options.selection, true)?;
    let package = project.package()?;
    let tag = options.tag.unwrap_or_else(|| package.version.clone());
    let version = &package.version;
    ensure!(
        tag.strip_prefix(['v', 'V']).unwrap_or(&tag) == version,
        "the tag is {tag}, but Cargo.toml says {version}: make them agree"
    );
    let (library, loaded) = project.build_and_load(package)?;
    let name = extension_name(&package.folder().join("composer.json"), &loaded.name)?;

    let mut php = project.php.command(&[]);
    let minor = Answer::of(&mut php, "PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION")?.value;
    let mut php = project.php.command(&[]);
    let kind = Answer::of(&mut php, "(PHP_DEBUG ? '-debug' : '') . (PHP_ZTS ? '-zts' : '')")?.value;
    let platform = platform(&toolchain::rustc("host")?)?;
    let folder = options.out_dir.map_or_else(|| project.output_folder(), Ok)?;
    let archive = folder.join(format!("php_{name}-{tag}_php{minor}-{platform}{kind}.zip").to_lowercase());

    let write = || -> Result<()> {
        fs::create_dir_all(&folder)?;
        let mut zip = ZipWriter::new(File::create(&archive)?);
        zip.start_file(format!("{name}.so"), SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(&ini::read(&library)?)?;
        Ok(zip.finish().map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", archive.display()))?;
    status("Packaged", format!("{name} {tag} for PHP {minor}"));
    println!("{}", archive.display());
    Ok(())
}

/// The name that PIE knows the extension by, which must be the `module`'s.
fn extension_name(composer: &Path, module: &str) -> Result<String> {
    let Ok(text) = fs::read_to_string(composer) else { return Ok(module.into()) };
    let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .with_context(|| format!("{} is not valid JSON", composer.display()))?;
    let from_package = || json["name"].as_str()?.rsplit('/').next();
    let name = json["php-ext"]["extension-name"].as_str().or_else(from_package).unwrap_or(module);
    let name = name.strip_prefix("ext-").unwrap_or(name);
    ensure!(
        name.eq_ignore_ascii_case(module),
        "composer.json names the extension `{name}`, but PHP knows it as `{module}`: correct \
         `php-ext.extension-name`"
    );
    Ok(name.into())
}

/// `ARCH-OS-LIBC` in PIE's words, for a Rust target.
fn platform(target: &str) -> Result<String> {
    let architecture = match target.split('-').next() {
        Some("x86_64") => "x86_64",
        Some("aarch64") => "arm64",
        _ => "",
    };
    let system = match target.rsplit_once('-') {
        Some((rest, "gnu")) if rest.ends_with("linux") => "linux-glibc",
        Some((rest, "musl")) if rest.ends_with("linux") => "linux-musl",
        Some((_, "darwin")) => "darwin-bsdlibc",
        _ => "",
    };
    if architecture.is_empty() || system.is_empty() {
        bail!("no archive name is known for {target}: PIE builds from source there");
    }
    Ok(format!("{architecture}-{system}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_get_pies_names() {
        assert_eq!(platform("x86_64-unknown-linux-gnu").unwrap(), "x86_64-linux-glibc");
        assert_eq!(platform("aarch64-alpine-linux-musl").unwrap(), "arm64-linux-musl");
        assert_eq!(platform("aarch64-apple-darwin").unwrap(), "arm64-darwin-bsdlibc");
        assert!(platform("s390x-unknown-linux-gnu").is_err());
    }
}
