//! Installs what the system lacks, with its own package manager.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_howdah::system::{self, Need, Plan, detect, script};

use crate::builds;
use crate::php::Php;
use crate::process::CommandExt;

/// Makes sure of a PHP with headers, a C compiler, libclang and `programs`, and gives the PHP.
///
/// That is the named `build`, else the one in `PHP_CONFIG`, else the system's.
pub fn prepare<'a>(build: Option<&str>, programs: impl IntoIterator<Item = &'a str>) -> Result<Php> {
    let chosen = builds::chosen_config(build)?;
    let php = match Php::probe(chosen.as_deref()) {
        // Installing the system's PHP would not repair the one that the user chose.
        Err(error) if chosen.is_some() => return Err(error.context("the chosen PHP is not usable")),
        probed => probed.ok(),
    };

    let mut missing = vec![Need::Compiler, Need::Libclang];
    missing.extend(programs.into_iter().map(Need::Program));
    missing.extend(php.is_none().then_some(Need::Php));
    missing.sort();
    missing.dedup();
    missing.retain(|&need| !detect::is_met(need));
    if !missing.is_empty() {
        install(&missing)?;
    }
    php.map_or_else(|| Php::probe(None), Ok)
}

/// Installs `missing`, or fails with the commands that would.
fn install(missing: &[Need]) -> Result<()> {
    let names = missing.iter().map(Need::to_string).collect::<Vec<_>>().join(", ");
    let steps = match system::plan(missing) {
        Plan::Run(steps) => steps,
        Plan::Ask(steps) => bail!("missing: {names}. Run this as root:\n\n    {}", script(&steps)),
        Plan::Unknown => bail!("missing: {names}. Found no package manager to install that with"),
    };
    eprintln!("missing: {names}");
    for step in &steps {
        eprintln!("running: {}", step.join(" "));
        let done = Command::new(&step[0]).args(&step[1..]).run();
        done.with_context(|| {
            format!("set-up failed. To finish it, run:\n\n    {}\n\ncause", script(&steps))
        })?;
    }
    for &need in missing {
        ensure!(detect::is_met(need), "still missing after installation: {need}");
    }
    Ok(())
}
