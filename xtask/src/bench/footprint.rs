//! `cargo xtask footprint`: the clean release build of a new extension, beside that of ext-php-rs's hello world.

use std::path::Path;
use std::process::{self, Command};
use std::{env, fs, thread};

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

const ROUNDS: usize = 3;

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

    // Each has one core, and they run at once so that both meet the same noise. Ours takes about half as long.
    let (ours, theirs) = thread::scope(|scope| {
        let theirs = scope.spawn(|| mean(&php, &theirs, ROUNDS));
        (mean(&php, &ours, 2 * ROUNDS), theirs.join().expect("measuring does not panic"))
    });
    let (ours, theirs) = (ours?, theirs?);
    println!("            CPU seconds    bytes");
    for (name, (seconds, bytes)) in [("howdah", ours), ("ext-php-rs", theirs)] {
        println!("{name:10}  {seconds:11.1}  {bytes:7}");
    }
    println!("ratio       {:11.2}", ours.0 / theirs.0);
    Ok(fs::remove_dir_all(scratch)?)
}

/// [`measure`], with the mean time of so many builds.
fn mean(php: &Php, folder: &Path, count: usize) -> Result<(f64, u64)> {
    (0..count).try_fold((0.0, 0), |(mean, _), _| {
        let (seconds, bytes) = measure(php, folder)?;
        Ok((mean + seconds / count as f64, bytes))
    })
}

/// The processor time of a clean build in `folder`, and the size of its library.
fn measure(php: &Php, folder: &Path) -> Result<(f64, u64)> {
    cargo::command("fetch").current_dir(folder).capture()?;
    let mut build = Command::new("sh");
    // `times` prints the shell's own user and system time, and then its children's.
    build.args(["-c", "rm -rf target && cargo build --release --jobs 1 && times"]).current_dir(folder);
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
