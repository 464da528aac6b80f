//! Finds a PHP build and starts it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, path};

use anyhow::{Context, Result, ensure};

use crate::process::{CommandExt, printed};
use crate::workspace::Load;

/// A PHP with headers and a command-line binary.
pub struct Php {
    /// Its `php-config`, as an absolute path.
    pub config: PathBuf,
    /// Whether it is simply the one on `PATH`.
    pub is_default: bool,
    /// Its `php`.
    pub binary: PathBuf,
    /// Such as `8.2.7`.
    pub version: String,
    /// Where its shared extensions are.
    pub extension_dir: PathBuf,
}

impl Php {
    /// Asks `chosen`, else the `php-config` on `PATH`, about its PHP.
    pub fn probe(chosen: Option<&Path>) -> Result<Self> {
        let config = locate(chosen.unwrap_or(Path::new("php-config")))?;
        let query = |option| Command::new(&config).arg(option).read();
        let binary = PathBuf::from(query("--php-binary")?);
        let header = Path::new(&query("--include-dir")?).join("main/php.h");
        for file in [&binary, &header] {
            ensure!(file.is_file(), "{} names {}, which is missing", config.display(), file.display());
        }
        let (version, extension_dir) = (query("--version")?, query("--extension-dir")?.into());
        Ok(Self { config, is_default: chosen.is_none(), binary, version, extension_dir })
    }

    /// What `php-config` says for `option`.
    pub fn query(&self, option: &str) -> Result<String> {
        Command::new(&self.config).arg(option).read()
    }

    /// Whether its `php-config` only forwards to another, as a version manager's shim does.
    pub fn is_behind_shim(&self) -> bool {
        !fs::read_to_string(&self.config).is_ok_and(|script| script.contains(&self.version))
    }

    /// PHP with no `php.ini`, and with `settings` of the form `name=value`.
    pub fn command(&self, settings: &[String]) -> Command {
        let mut php = Command::new(&self.binary);
        php.arg("-n").args(settings.iter().flat_map(|setting| ["-d", setting]));
        php
    }

    /// The setting that loads one of the build's own extensions, if it has that as a shared library.
    pub fn shared_extension(&self, name: &str) -> Option<String> {
        let library = self.extension_dir.join(format!("{name}.so"));
        let load = if name == "opcache" { Load::ZendExtension } else { Load::Extension };
        library.is_file().then(|| load.setting(&library))
    }

    /// The settings that turn `mode` on.
    pub fn settings_for(&self, mode: Mode) -> Vec<String> {
        let jit: &[&str] = match mode {
            Mode::Plain => return Vec::new(),
            Mode::Opcache => &["opcache.jit=disable"],
            Mode::Jit => &["opcache.jit=tracing", "opcache.jit_buffer_size=64M"],
        };
        // By default opcache passes over files written in the last two seconds, as ours are.
        let opcache = ["opcache.enable=1", "opcache.enable_cli=1", "opcache.file_update_protection=0"];
        let settings = opcache.iter().chain(jit).map(ToString::to_string);
        self.shared_extension("opcache").into_iter().chain(settings).collect()
    }

    /// Fails unless `mode` is really on under `settings`. PHP itself carries on without it.
    pub fn confirm(&self, mode: Mode, settings: &[String]) -> Result<()> {
        let (what, key) = match mode {
            Mode::Plain => return Ok(()),
            Mode::Opcache => ("opcache", "['opcache_enabled']"),
            Mode::Jit => ("the JIT", "['jit']['on']"),
        };
        let script = format!("exit(empty(opcache_get_status(false){key}) ? 1 : 0);");
        let checked = self.command(settings).args(["-r", &script]).capture();
        checked.map(drop).with_context(|| format!("{what} does not turn on in PHP {}", self.version))
    }

    /// The `run-tests.php` installed with this build. Each distribution has its own place for it.
    pub fn run_tests_script(&self) -> Result<PathBuf> {
        let prefix = PathBuf::from(self.query("--prefix")?);
        let numbers: Vec<_> = self.version.split('.').take(2).collect();
        let api = Path::new(&self.query("--include-dir")?).file_name().unwrap_or_default().to_owned();
        let mut folders = vec![prefix.join("lib/php").join(api), self.extension_dir.clone()];
        for suffix in [&numbers.concat(), numbers[0], ""] {
            folders.extend(
                ["lib", "lib64", "share"].map(|parent| prefix.join(parent).join(format!("php{suffix}"))),
            );
        }
        let script =
            folders.iter().map(|folder| folder.join("build/run-tests.php")).find(|file| file.is_file());
        script.with_context(|| {
            format!("PHP {} has no build/run-tests.php under {}", self.version, prefix.display())
        })
    }
}

/// The value of a PHP expression, told apart from all else that PHP and its extensions print.
pub struct Answer {
    /// The value.
    pub value: String,
    /// The rest, such as warnings.
    pub output: String,
}

impl Answer {
    /// Has `php`, which has no script yet, evaluate `expression` to a string.
    pub fn of(php: &mut Command, expression: &str) -> Result<Self> {
        let output =
            printed(&php.arg("-r").arg(format!(r#"echo "\1<" . ({expression}) . ">\1";"#)).capture()?);
        let parsed = output.rsplit_once("\u{1}<").and_then(|(before, rest)| {
            let (value, after) = rest.split_once(">\u{1}")?;
            Some(Self { value: value.into(), output: format!("{before}{after}").trim().into() })
        });
        parsed.with_context(|| format!("PHP did not run the script:\n{output}"))
    }
}

/// How PHP executes scripts. Each mode includes the one before.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Mode {
    /// The interpreter alone.
    #[default]
    Plain,
    /// With opcache and its optimiser.
    Opcache,
    /// With the tracing JIT.
    Jit,
}

/// The absolute path of a program, looking a bare name up on `PATH`.
pub fn locate(program: &Path) -> Result<PathBuf> {
    let found = if program.components().count() > 1 {
        fs::exists(program)?.then(|| program.to_owned())
    } else {
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path).map(|folder| folder.join(program)).find(|file| file.is_file())
    };
    Ok(path::absolute(found.with_context(|| format!("cannot find {}", program.display()))?)?)
}
