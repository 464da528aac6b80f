//! The PHP and the Rust compiler to build with.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use cargo_howdah::php::Php;
use cargo_howdah::process::CommandExt;
use cargo_howdah::system::{self, Need, Plan};
use clap::Args;

/// The option that selects a PHP.
#[derive(Args, Default)]
pub struct PhpChoice {
    /// The php-config of the PHP to use [default: $PHP_CONFIG, else the one on PATH]
    #[arg(long, value_name = "PROGRAM")]
    php_config: Option<PathBuf>,
}

impl PhpChoice {
    /// The chosen PHP.
    pub fn probe(&self) -> Result<Php> {
        let from_environment =
            env::var_os("PHP_CONFIG").filter(|config| !config.is_empty()).map(PathBuf::from);
        let chosen = self.php_config.clone().or(from_environment);
        Php::probe(chosen.as_deref()).map_err(|error| {
            let fix = match chosen {
                Some(_) => {
                    "--php-config and PHP_CONFIG take the php-config program of a PHP with headers".into()
                }
                None => format!("{}, or pass --php-config", advice(Need::Php)),
            };
            let cause = error.to_string();
            anyhow!("{}: {fix}", cause.lines().next().unwrap_or_default())
        })
    }
}

/// How to get `need` on this system.
pub fn advice(need: Need) -> String {
    match system::plan(&[need]) {
        Plan::Run(steps) => format!("run `{}`", system::script(&steps)),
        Plan::Ask(steps) => format!("run `{}` as root", system::script(&steps)),
        Plan::Unknown => format!("install {need}"),
    }
}

/// What `rustc -vV` says for `key`, such as `host` or `release`.
pub fn rustc(key: &str) -> Result<String> {
    let facts = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into())).arg("-vV").read()?;
    let value = facts.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
    value.map(String::from).with_context(|| format!("`rustc -vV` does not give its {key}"))
}
