//! `cargo howdah stubs`: a PHP file that declares all that the extension exports.
//!
//! Declarations come from Reflection of the loaded extension, so they are what PHP itself sees. The scripts
//! in `php/` add the doc comments and element types that only the Rust side knows.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_howdah::process::CommandExt;
use cargo_howdah::workspace::Package;
use clap::Args;

use crate::project::{Project, Selection};
use crate::variant::Variant;
use crate::{ini, status};

/// What `stubs.php` puts at the top.
const SIGNATURE: &str = "Written by `cargo howdah stubs`";

const SCRIPTS: [(&str, &str); 4] = [
    ("stubs.php", include_str!("../../../php/stubs.php")),
    ("Declarations.php", include_str!("../../../php/Declarations.php")),
    ("Docs.php", include_str!("../../../php/Docs.php")),
    ("Syntax.php", include_str!("../../../php/Syntax.php")),
];

#[derive(Args)]
pub struct Options {
    /// The file to write or check [default: NAME.stub.php, beside Cargo.toml]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the stubs, and write no file
    #[arg(long, conflicts_with_all = ["out", "check"])]
    stdout: bool,
    /// Write nothing, and fail if the file is not up to date
    #[arg(long)]
    check: bool,
    /// Describe the optimised build, if `cfg(debug_assertions)` changes what is exported
    #[arg(long)]
    release: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(options: Options) -> Result<()> {
    let project = Project::open(options.selection, options.release)?;
    let takes_one = options.stdout || options.out.is_some();
    for package in if takes_one { vec![project.package()?] } else { project.packages()? } {
        let stubs = generate(&project, package)?;
        let usual = || package.folder().join(format!("{}.stub.php", package.library_name));
        let file = options.out.clone().unwrap_or_else(usual);
        if options.stdout {
            io::stdout().write_all(stubs.as_bytes())?;
        } else if options.check {
            check(&file, &stubs)?;
            status("Fresh", file.display());
        } else {
            write(&file, &stubs)?;
            status("Wrote", file.display());
        }
    }
    Ok(())
}

fn generate(project: &Project, package: &Package) -> Result<String> {
    let settings = Variant::Stubs.load(project, package)?.settings;
    let folder = tempfile::tempdir_in(project.output_folder()?)?;
    for (name, source) in SCRIPTS {
        fs::write(folder.path().join(name), source)?;
    }
    // Not standard output, where the extension may print too.
    let result = folder.path().join("result");
    project.php.command(&settings).arg(folder.path().join(SCRIPTS[0].0)).arg(&result).capture()?;
    Ok(fs::read_to_string(result)?)
}

/// Replaces only a file that this command wrote.
fn write(file: &Path, stubs: &str) -> Result<()> {
    let old = if file.is_file() { ini::read(file)? } else { Vec::new() };
    ensure!(
        old.trim_ascii().is_empty() || String::from_utf8_lossy(&old).contains(SIGNATURE),
        "{} was not written by this command: move it away, or name another file with `--out`",
        file.display()
    );
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, stubs));
    written.with_context(|| format!("cannot write {}", file.display()))
}

/// Line endings and a byte order mark do not count: Git and editors change those.
fn check(file: &Path, stubs: &str) -> Result<()> {
    let (name, fix) = (file.display(), "run `cargo howdah stubs`");
    let saved = fs::read(file).with_context(|| format!("cannot read {name}; {fix}"))?;
    let saved = String::from_utf8_lossy(&saved);
    let (old, new): (Vec<_>, Vec<_>) =
        (saved.trim_start_matches('\u{feff}').lines().collect(), stubs.lines().collect());
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let same_at_end =
        old[same..].iter().rev().zip(new[same..].iter().rev()).take_while(|(old, new)| old == new).count();
    let changed = |mark: char, lines: &[&str]| -> String {
        lines[same..lines.len() - same_at_end]
            .iter()
            .take(10)
            .map(|line| format!("\n{mark} {line}"))
            .collect()
    };
    ensure!(
        old == new,
        "{name} is out of date: {fix}\nFrom line {}:{}{}",
        same + 1,
        changed('-', &old),
        changed('+', &new)
    );
    Ok(())
}
