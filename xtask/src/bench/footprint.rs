//! `cargo xtask footprint`: the clean release build of a new extension, beside that of ext-php-rs's hello world.

use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::php::Php;
use crate::process::CommandExt;
use crate::workspace::Workspace;
use crate::{cargo, files, setup};

const HELLO_WORLD: &str = r#"
use ext_php_rs::prelude::*;

#[php_function]
pub fn hello_world(name: &str) -> String {
    format!("Hello, {name}!")
}

#[php_module]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    module.function(wrap_function!(hello_world))
}
"#;

/// Builds both with fat LTO, one codegen unit and no symbols, and prints the figures.
pub fn run(build: Option<&str>) -> Result<()> {
    let root = Workspace::load()?.root;
    let php = setup::prepare(build, [])?;
    // Outside the checkout, or the two would join its workspace.
    let scratch = env::temp_dir().join(format!("howdah-footprint-{}", process::id()));
    fs::create_dir(&scratch)?;
    let (ours, theirs) = (scratch.join("measured"), scratch.join("peer"));

    let mut new = cargo::command("run");
    new.args(["--quiet", "--package", "cargo-howdah", "--", "howdah", "new"]).arg(&ours).capture()?;
    fs::copy(root.join("Cargo.lock"), ours.join("Cargo.lock"))?;

    let peer = root.join("bench/calls/ext-php-rs");
    fs::create_dir_all(theirs.join("src"))?;
    let manifest = fs::read_to_string(peer.join("Cargo.toml"))?;
    fs::write(theirs.join("Cargo.toml"), manifest.replace("[workspace]", "strip = true"))?;
    fs::copy(peer.join("Cargo.lock"), theirs.join("Cargo.lock"))?;
    fs::write(theirs.join("src/lib.rs"), HELLO_WORLD)?;

    println!("            CPU seconds    bytes");
    for (name, folder) in [("howdah", ours), ("ext-php-rs", theirs)] {
        let (seconds, bytes) = measure(&php, &folder)?;
        println!("{name:10}  {seconds:11.1}  {bytes:7}");
    }
    Ok(fs::remove_dir_all(scratch)?)
}

/// The processor time of the build in `folder`, and the size of its library.
fn measure(php: &Php, folder: &Path) -> Result<(f64, u64)> {
    let mut build = Command::new("sh");
    // `times` prints the shell's own user and system time, and then its children's.
    build.args(["-c", "cargo fetch && cargo build --release && times"]).current_dir(folder);
    build.env_remove("CARGO_TARGET_DIR").env("PHP", &php.binary).env("PHP_CONFIG", &php.config);
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m')?;
        Some(minutes.parse::<f64>().ok()? * 60.0 + seconds.parse::<f64>().ok()?)
    };
    let times = String::from_utf8(build.capture()?.stdout)?;
    let total = times.split_whitespace().map(seconds).sum::<Option<f64>>();
    let built = files::list(&folder.join("target/release"))?;
    let library = built.iter().find(|file| file.extension() == Some(env::consts::DLL_EXTENSION.as_ref()));
    Ok((
        total.with_context(|| format!("`times` printed `{times}`"))?,
        library.context("cargo built no library")?.metadata()?.len(),
    ))
}
