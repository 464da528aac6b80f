//! Makes each page the doc comment of a module, so that rustdoc compiles its Rust blocks.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Both are links, which `cargo package` follows.
    let (folder, readme) = (Path::new("pages"), PathBuf::from("README.md"));
    println!("cargo::rerun-if-changed={}", folder.display());
    println!("cargo::rerun-if-changed={}", readme.display());

    let mut pages = vec![readme];
    for entry in fs::read_dir(folder)? {
        pages.push(entry?.path());
    }
    let mut source = String::new();
    for page in pages.iter().filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        // An example cannot be linked, since only PHP has the engine's symbols.
        let text = fs::read_to_string(page)?.replace("```rust\n", "```rust,no_run,standalone_crate\n");
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        writeln!(source, "#[cfg(doctest)] #[doc = {text:?}] pub mod r#{name} {{}}")?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"), source)?)
}
