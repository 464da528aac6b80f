//! Finds the PHP to build for and reads its configuration.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const OLDEST: u32 = 80100;
/// The first release of the newest branch that is known.
pub const NEWEST: u32 = 80500;

const INSTALL: &str = "install PHP 8.1 or later with its headers (apt install php-dev, dnf install php-devel, \
                       apk add php84-dev or brew install php), or set PHP_CONFIG to the php-config of one";

/// The PHP that `php-config` describes.
pub struct Php {
    /// `PHP_VERSION_ID`, such as 80412.
    pub version_id: u32,
    /// Whether it is thread-safe.
    pub zts: bool,
    /// Whether it was configured with `--enable-debug`.
    pub debug: bool,
    /// The folder that holds `main/` and `Zend/`.
    pub include_dir: PathBuf,
}

impl Php {
    /// Asks `php-config`, and tells Cargo to ask again when the answer may have changed.
    pub fn probe() -> Result<Self, String> {
        let program = locate()?;
        let include_dir = PathBuf::from(ask(&program, "--include-dir")?);
        let header = |name: &str| {
            let path = include_dir.join("main").join(name);
            println!("cargo::rerun-if-changed={}", path.display());
            fs::read_to_string(&path).map_err(|error| {
                format!("cannot read the PHP header {} ({error}): {INSTALL}", path.display())
            })
        };

        let version = ask(&program, "--version")?;
        let version_id: u32 = ask(&program, "--vernum")?
            .parse()
            .map_err(|_| format!("{} is not a php-config: {INSTALL}", program.display()))?;
        if version_id < OLDEST {
            return Err(format!(
                "{} belongs to PHP {version}, which is too old: {INSTALL}",
                program.display()
            ));
        }
        if version_id / 100 > NEWEST / 100 {
            println!(
                "cargo::warning=PHP {version} is newer than Howdah knows (8.1 to 8.5); trying it anyway"
            );
        }

        header("php_version.h")?;
        let config = header("php_config.h")?;
        let is_on =
            |name: &str| config.lines().any(|line| line.split_whitespace().eq(["#define", name, "1"]));
        Ok(Self { version_id, zts: is_on("ZTS"), debug: is_on("ZEND_DEBUG"), include_dir })
    }

    /// The compiler's search path for PHP's headers.
    pub fn includes(&self) -> impl Iterator<Item = PathBuf> {
        ["", "main", "TSRM", "Zend", "ext"].into_iter().map(|folder| self.include_dir.join(folder))
    }
}

fn locate() -> Result<PathBuf, String> {
    println!("cargo::rerun-if-env-changed=PHP_CONFIG");
    // `cargo howdah` sets this to tell apart the builds behind a version manager's shim.
    println!("cargo::rerun-if-env-changed=HOWDAH_PHP");
    let named = env::var_os("PHP_CONFIG").filter(|name| !name.is_empty());
    let name = PathBuf::from(named.unwrap_or_else(|| "php-config".into()));
    let program = if name.components().count() > 1 {
        Some(name.clone()).filter(|path| path.is_file())
    } else {
        println!("cargo::rerun-if-env-changed=PATH");
        let folders = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&folders).map(|folder| folder.join(&name)).find(|path| path.is_file())
    };
    let program = program.ok_or_else(|| format!("{} was not found: {INSTALL}", name.display()))?;
    watch(&program);
    Ok(program)
}

/// Cargo follows links, so it misses one that is pointed at an older file, as `update-alternatives` does.
/// That does change the folder which holds the link. `/usr/bin` changes with each package that is installed, and
/// its links are not the ones that get switched.
fn watch(program: &Path) {
    println!("cargo::rerun-if-changed={}", program.display());
    for folder in folders_of_links(program) {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
}

/// The folders of the links that lead from `program` to a file, other than `/usr/bin`.
pub fn folders_of_links(program: &Path) -> Vec<PathBuf> {
    let (mut link, mut folders) = (program.to_owned(), Vec::new());
    while let (Ok(target), Some(folder)) = (fs::read_link(&link), link.parent()) {
        folders.extend(folder.canonicalize().ok().filter(|folder| folder != Path::new("/usr/bin")));
        link = folder.join(target);
    }
    folders
}

fn ask(program: &Path, option: &str) -> Result<String, String> {
    let failure = |cause: String| format!("`{} {option}` failed ({cause}): {INSTALL}", program.display());
    let output = Command::new(program).arg(option).output().map_err(|error| failure(error.to_string()))?;
    if !output.status.success() {
        return Err(failure(output.status.to_string()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
