//! `cargo xtask corpus`: the lexer and the compiler API over php-src's own tests.

use anyhow::Result;

use crate::process::CommandExt;
use crate::workspace::{Load, Workspace};
use crate::{cargo, setup};

/// Builds `opdump` and runs its `corpus.php` on the `Zend/tests` of PHP 8.2.
pub fn run(build: Option<&str>) -> Result<()> {
    let workspace = Workspace::load()?;
    let package = workspace.package("opdump")?;
    let tests = crate::builds::install("src-8.2")?.join("Zend/tests");
    let php = setup::prepare(build, [])?;
    let libraries = cargo::build(&php, &[package], false)?;
    let library = libraries.of(package)?;
    let settings = php.shared_extension("tokenizer").into_iter().chain([Load::Extension.setting(library)]);
    php.command(&settings.collect::<Vec<_>>())
        .arg(package.folder().join("corpus.php"))
        .args([library, &tests])
        .run()
}
