//! `cargo howdah run`: PHP with its usual settings, and the extension as it is now.

use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_howdah::load::Startup;
use clap::Args;

use crate::ini::{self, Config, Ini};
use crate::project::{Project, Selection};

/// The copy of `php.ini`. It lies among those that PHP scans for, so it lacks their suffix.
const MAIN_COPY: &str = "main";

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
    let package = project.package()?;
    let mut settings = project.build_and_load(package)?.1.settings;
    let mut names = vec![package.library_name.clone()];
    for name in &package.settings.also_load {
        names.push(project.workspace.package(name)?.library_name.clone());
    }
    let (ini_options, arguments) = split_ini_options(&options.arguments);
    let copies = hide_installed(&project, &names, &ini_options)?;
    let php = || {
        let mut php = Command::new(&project.php.binary);
        php.args(&ini_options);
        // The last `-c` counts.
        if let Some(folder) = &copies {
            php.arg("-c").arg(folder.join(MAIN_COPY)).env("PHP_INI_SCAN_DIR", folder);
        }
        php
    };

    // PHP's own extensions stay where the ini files load them, since others there may depend on them.
    if !package.settings.php_extensions.is_empty() {
        let startup = Startup::of(&mut php());
        for name in startup.map(|startup| startup.extensions).unwrap_or_default() {
            let shared = project.php.shared_extension(name.to_lowercase().trim_start_matches("zend "));
            settings.retain(|setting| Some(setting) != shared.as_ref());
        }
    }
    let error = php().args(settings.iter().flat_map(|setting| ["-d", setting])).args(arguments).exec();
    Err(error).with_context(|| format!("cannot start {}", project.php.binary.display()))
}

/// Those of PHP's `arguments` that choose its ini files, and the others.
fn split_ini_options(arguments: &[OsString]) -> (Vec<&OsString>, Vec<&OsString>) {
    let (mut chosen, mut others, mut rest) = (Vec::new(), Vec::new(), arguments.iter());
    while let Some(argument) = rest.next() {
        match &*argument.to_string_lossy() {
            "-n" | "--no-php-ini" => chosen.push(argument),
            // With no file after it, it stays last, so that PHP says so and takes none of our options for one.
            "-c" | "--php-ini" if rest.len() == 0 => others.push(argument),
            "-c" | "--php-ini" => chosen.extend([argument].into_iter().chain(rest.next())),
            "-d" | "--define" | "-f" | "-r" | "-z" | "-B" | "-R" | "-F" | "-E" | "-S" | "-t" => {
                others.extend([argument].into_iter().chain(rest.next()))
            }
            option if option.starts_with("-c") || option.starts_with("--php-ini=") => chosen.push(argument),
            option if option.starts_with('-') && option != "--" => others.push(argument),
            _ => others.extend([argument].into_iter().chain(rest.by_ref())),
        }
    }
    (chosen, others)
}

/// An installed copy would load first and win. If the ini files that `options` choose load any of `names`, gives
/// a folder with copies of them that do not.
fn hide_installed(project: &Project, names: &[String], options: &[&OsString]) -> Result<Option<PathBuf>> {
    let config = Config::chosen_by(&project.php, options)?;
    let files = [config.main.clone()].into_iter().chain(config.scanned_files());
    // PHP too passes over a file that it may not read.
    let mut inis: Vec<Ini> = files.map(|file| Ini::new(&ini::read(&file).unwrap_or_default())).collect();
    if !inis.iter().any(|ini| names.iter().any(|name| ini.loads(name))) {
        return Ok(None);
    }
    inis.iter_mut().for_each(|ini| names.iter().for_each(|name| ini.disable(name, |_| true)));
    let texts: Vec<Vec<u8>> = inis.iter().map(Ini::text).collect();

    // Named by its contents and put in place whole, so that runs at the same time cannot disturb each other.
    let mut hasher = DefaultHasher::new();
    texts.hash(&mut hasher);
    let output = project.output_folder()?;
    let folder = output.join(format!("inis-{:016x}", hasher.finish()));
    if !folder.exists() {
        // Settings can hold passwords, and the copies are for this user only.
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let draft = tempfile::Builder::new().permissions(private).tempdir_in(output)?;
        for (index, text) in texts.iter().enumerate() {
            let name = if index == 0 { MAIN_COPY.into() } else { format!("{index:04}.ini") };
            fs::write(draft.path().join(name), text)?;
        }
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })?;
    }
    Ok(Some(folder))
}
