//! The PHP builds that `--php` can name.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process::printed;

/// Installs a named build if needed, and gives its `php-config` (or, for `src-*`, its folder).
pub fn install(build: &str) -> Result<PathBuf> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("php-builds");
    let output = Command::new("bash").arg(script).arg(build).stderr(Stdio::inherit()).output();
    let output = output.context("cannot start bash")?;
    ensure!(output.status.success(), "cannot provide PHP {build}");
    Ok(printed(&output).into())
}

/// The `php-config` that the user chose, by naming a build or through `PHP_CONFIG`.
pub fn chosen_config(build: Option<&str>) -> Result<Option<PathBuf>> {
    match build {
        Some(build) => install(build).map(Some),
        None => Ok(env::var_os("PHP_CONFIG").filter(|config| !config.is_empty()).map(PathBuf::from)),
    }
}
