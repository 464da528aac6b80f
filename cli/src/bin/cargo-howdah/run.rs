//! `cargo howdah run`: PHP with its usual settings, and the extension as it is now.

use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;

use crate::ini::{self, Config, Ini};
use crate::project::{Project, Selection};

#[derive(Args)]
pub struct Options {
    /// Build with optimisations
    #[arg(long)]
    release: bool,
    /// What to pass to PHP: a script and its arguments, `-r CODE`, `-a`, or any other option
    #[arg(
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "PHP_ARGUMENTS"
    )]
    arguments: Vec<OsString>,
    #[command(flatten)]
    selection: Selection,
}

/// Replaces this process with PHP, so that the terminal, signals and the exit code are PHP's own.
pub fn run(options: Options) -> Result<()> {
    let project = Project::open(options.selection, options.release)?;
    let (_, loaded) = project.build_and_load(project.package()?)?;
    let mut names: Vec<String> =
        loaded.settings.iter().filter_map(|line| ini::loaded_by(line.as_bytes())).collect();
    names.push(project.package()?.library_name.clone());

    let mut php = Command::new(&project.php.binary);
    hide_installed(&project, &names, &mut php)?;
    php.args(loaded.settings.iter().flat_map(|setting| ["-d", setting])).args(options.arguments);
    Err(php.exec()).with_context(|| format!("cannot start {}", project.php.binary.display()))
}

/// An installed copy would load first and win. If the ini files load any of `names`, gives `php` copies of
/// them that do not.
fn hide_installed(project: &Project, names: &[String], php: &mut Command) -> Result<()> {
    let files = Config::of(&project.php)?.files();
    // PHP too passes over a file that it may not read.
    let mut inis: Vec<Ini> =
        files.iter().flat_map(|file| ini::read(file)).map(|text| Ini::new(&text)).collect();
    if !inis.iter().any(|ini| names.iter().any(|name| ini.loads(name))) {
        return Ok(());
    }
    inis.iter_mut().for_each(|ini| names.iter().for_each(|name| ini.disable(name)));
    let texts: Vec<Vec<u8>> = inis.iter().map(Ini::text).collect();

    // Named by its contents and put in place whole, so that runs at the same time cannot disturb each other.
    let mut hasher = DefaultHasher::new();
    texts.hash(&mut hasher);
    let output = project.output_folder()?;
    let folder = output.join(format!("ini-{:016x}", hasher.finish()));
    if !folder.exists() {
        // Settings can hold passwords, and the copies are for this user only.
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let draft = tempfile::Builder::new().permissions(private).tempdir_in(output)?;
        fs::write(draft.path().join("empty"), "")?;
        for (index, text) in texts.iter().enumerate() {
            fs::write(draft.path().join(format!("{index:04}.ini")), text)?;
        }
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })?;
    }
    php.arg("-c").arg(folder.join("empty")).env("PHP_INI_SCAN_DIR", folder);
    Ok(())
}
