//! `cargo howdah install` and `uninstall`.

mod enable;
mod journal;
mod library;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use cargo_howdah::load::Startup;
use cargo_howdah::php::Php;
use clap::Args;

use self::enable::Files;
use self::journal::Journal;
pub use self::journal::Step;
use self::library::Library;
use crate::ini::{self, Config};
use crate::project::{Project, Selection};
use crate::status;

#[derive(Args)]
pub struct InstallOptions {
    /// Install a build without optimisations
    #[arg(long)]
    debug: bool,
    /// Copy the library, and change no ini file
    #[arg(long, conflicts_with = "ini")]
    no_enable: bool,
    #[command(flatten)]
    common: UninstallOptions,
}

#[derive(Args)]
pub struct UninstallOptions {
    /// The ini file to change [default: where this PHP keeps such settings]
    #[arg(long, value_name = "FILE")]
    ini: Option<PathBuf>,
    /// Change files through sudo; the build still runs as you
    #[arg(long)]
    sudo: bool,
    /// Go ahead even if a library of this name, installed or in an ini file, was not made with Howdah
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn install(InstallOptions { debug, no_enable, common }: InstallOptions) -> Result<()> {
    let project = Project::open(common.selection, !debug)?;
    let (php, package) = (&project.php, project.package()?);
    let (config, name) = (Config::of(php)?, &package.library_name);
    let library = Library::of(name, php, &config, common.force)?;
    let files = Files::new(name, &library, &config, common.ini.as_deref())?;
    if !common.force && !no_enable {
        files.ensure_no_rival()?;
    }
    let (built, loaded) = project.build_and_load(package)?;

    let is_found_by_name = same_file(&config.extension_dir, &php.extension_dir) && common.ini.is_none();
    let value = if is_found_by_name { name.clone() } else { ini::quote(&library.file.to_string_lossy()) };
    let directive = format!("{}={value}", loaded.directive);
    let before = startup(php).map(|startup| startup.output).unwrap_or_default();

    let has_changed = Journal::transact(common.sudo, |journal| {
        journal.write(&library.file, &ini::read(&built)?)?;
        if no_enable {
            return Ok(());
        }
        files.enable(&directive, journal)?;
        if let Some(chosen) = &common.ini {
            library.note_ini(&chosen.canonicalize()?, journal)?;
            Files::new(name, &library, &config, None)?.unlink_where_loaded(journal)?;
        }
        // A file that was named may be another SAPI's, which the command line does not read.
        let is_read = |chosen: &PathBuf| config.files().iter().any(|file| same_file(file, chosen));
        if common.ini.as_ref().is_none_or(is_read) { verify(php, &loaded.name, &before) } else { Ok(()) }
    })?;

    let what = format!("{name} {} for PHP {}", package.version, php.version);
    match (has_changed, no_enable) {
        (false, _) => status("Unchanged", format!("{what} is installed already")),
        (true, true) => status("Installed", format!("{what}; load it with `{directive}`")),
        (true, false) => {
            status("Installed", format!("{what}; restart FPM or the web server to load it there"))
        }
    }
    Ok(())
}

pub fn uninstall(options: UninstallOptions) -> Result<()> {
    let project = Project::open(options.selection, false)?;
    let (php, name) = (&project.php, &project.package()?.library_name);
    let config = Config::of(php)?;
    let library = Library::of(name, php, &config, options.force)?;
    if let Some(file) = &options.ini {
        ensure!(file.is_file(), "there is no file {}: correct `--ini`, or leave it out", file.display());
    }
    let all = Files::new(name, &library, &config, None)?.with_other_sapis();
    let mut users = Vec::new();
    let has_changed = Journal::transact(options.sudo, |journal| {
        match &options.ini {
            Some(file) => Files::new(name, &library, &config, Some(file))?.disable(journal)?,
            None => all.disable(journal)?,
        }
        users = all.users()?;
        if users.is_empty() { library.remove(journal) } else { Ok(()) }
    })?;

    if let Some(user) = users.first() {
        let reason = format!("{} still loads it: leave `--ini` out to remove both", user.display());
        ensure!(has_changed, "the file given to `--ini` does not load `{name}`, but {reason}");
        status("Kept", format!("{}, since {reason}", library.file.display()));
    } else if has_changed {
        status("Uninstalled", format!("{name} from PHP {}", php.version));
    } else {
        status("Unchanged", format!("{name} is not installed for PHP {}", php.version));
    }
    Ok(())
}

/// Starts PHP with its own settings, and with its warnings shown.
fn startup(php: &Php) -> Result<Startup> {
    let settings = ["display_startup_errors=1", "display_errors=1", "log_errors=0", "error_reporting=-1"];
    Startup::of(Command::new(&php.binary).args(settings.iter().flat_map(|setting| ["-d", setting])))
}

/// Fails unless PHP now loads `name`, with no warning that it did not print `before`.
fn verify(php: &Php, name: &str, before: &str) -> Result<()> {
    let Startup { extensions, output } = startup(php)?;
    let has_new_warning = output.lines().any(|line| line.contains("Warning") && !before.contains(line));
    ensure!(
        extensions.iter().any(|loaded| loaded == name) && !has_new_warning,
        "PHP does not load `{name}` cleanly with its own ini files: correct what it reports, or name another \
         file with `--ini`\n{output}"
    );
    Ok(())
}

fn same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
