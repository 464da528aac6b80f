//! `cargo xtask scale`: what a large extension costs to build, to start, and in a request that does not use it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};

use super::driver::count_instructions;
use super::large;
use crate::php::Php;
use crate::workspace::{Load, Workspace};
use crate::{cargo, cc, setup};

/// The numbers of functions to build with. There is a class for every ten.
const SIZES: [usize; 3] = [250, 500, 1000];

/// How many more requests the second run serves.
const REQUESTS: u32 = 50;

/// Builds each size, and measures the largest beside C.
pub fn run(build: Option<&str>) -> Result<()> {
    let workspace = Workspace::load()?;
    let php = setup::prepare(build, ["valgrind"])?;
    let folder = workspace.root.join("target/scale");
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), large::manifest(&workspace.root.join("runtime")))?;
    fs::copy(workspace.root.join("Cargo.lock"), folder.join("Cargo.lock"))?;

    let mut ours = build_rust(&php, &folder, 0)?;
    println!("functions  release build of the extension's own crate");
    for size in SIZES {
        let start = Instant::now();
        ours = build_rust(&php, &folder, size)?;
        println!("{size:9}  {:.1} s", start.elapsed().as_secs_f64());
    }
    let (source, c) = (folder.join("large.c"), folder.join("large-c.so"));
    fs::write(&source, large::c(SIZES[2]))?;
    cc::build(&php, &source, &[], &c)?;

    let script = folder.join("empty.php");
    fs::write(&script, "<?php\n")?;
    let [none, c, ours] = [None, Some(c), Some(ours)].map(|library| costs(&php, library.as_deref(), &script));
    let (none, c, ours) = (none?, c?, ours?);
    println!(
        "\ninstructions on PHP {}  no extension           C      howdah  ours / C  of what each adds",
        php.version
    );
    for (index, name) in ["start and shut down", "empty request"].into_iter().enumerate() {
        let (none, c, ours) = (none[index], c[index], ours[index]);
        let (whole, added) = (ours / c, (ours - none) / (c - none));
        println!("{name:26}  {none:12.0}  {c:10.0}  {ours:10.0}  {whole:8.2}  {added:17.2}");
    }
    Ok(())
}

/// The library with `size` functions.
fn build_rust(php: &Php, folder: &Path, size: usize) -> Result<PathBuf> {
    fs::write(folder.join("src/lib.rs"), large::rust(size))?;
    let manifest = folder.join("Cargo.toml").canonicalize()?;
    let mut build = cargo::command_for(php, "build");
    build
        .args(["--release", "--quiet", "--manifest-path"])
        .arg(&manifest)
        .arg("--target-dir")
        .arg(folder.join(".."));
    cargo::shared_libraries(&mut build)?.remove(&manifest).context("cargo built no library")
}

/// The instructions of a process without its requests, and of one request.
fn costs(php: &Php, library: Option<&Path>, script: &Path) -> Result<[f64; 2]> {
    let settings: Vec<String> = library.map(|library| Load::Extension.setting(library)).into_iter().collect();
    let total = |requests: u32| {
        count_instructions(php.command(&settings).args(["--repeat", &requests.to_string()]).arg(script))
    };
    let first = total(2)?;
    let request = (total(2 + REQUESTS)? - first) / f64::from(REQUESTS);
    Ok([first - 2.0 * request, request])
}
