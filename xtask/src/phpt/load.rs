//! Works out the INI settings that load an extension, and proves that they do.

use anyhow::{Context, Result, ensure};

use super::runner::Runner;
use crate::php::{Mode, Php};
use crate::process::{CommandExt, printed};
use crate::workspace::Package;

/// Prints how many modules and engine extensions are loaded, marked off from what they print themselves.
const COUNT: &str =
    "echo '<loaded>', count(get_loaded_extensions()) + count(get_loaded_extensions(true)), '<';";

/// The settings for the tests of `package`.
///
/// PHP only warns about a library that it cannot load, and tests then skip. Here it is an error.
pub fn settings(runner: &Runner, package: &Package) -> Result<Vec<String>> {
    let Runner { workspace, php, scratch, options } = runner;
    let mut settings = php.settings_for(options.mode);
    if options.mode != Mode::Plain {
        // Turns a write to opcache's immutable arrays and strings into a crash.
        settings.push("opcache.protect_memory=1".into());
    }
    for setting in package.settings.php_extensions.iter().filter_map(|name| php.shared_extension(name)) {
        if !settings.contains(&setting) {
            settings.push(setting);
        }
    }

    let (mut before, _) = count_loaded(php, &settings)?;
    for name in package.settings.also_load.iter().chain([&package.name]) {
        let extension = workspace.package(name)?;
        settings.push(extension.settings.load.setting(scratch.library(extension)?));
        let (after, output) =
            count_loaded(php, &settings).with_context(|| format!("`{name}` does not load"))?;
        ensure!(after > before, "`{name}` does not load:\n{output}");
        before = after;
    }
    php.confirm(options.mode, &settings)?;
    Ok(settings)
}

/// How many extensions PHP has under `settings`, and what else it printed.
fn count_loaded(php: &Php, settings: &[String]) -> Result<(usize, String)> {
    let output = printed(&php.command(settings).args(["-r", COUNT]).capture()?);
    let parsed = output.match_indices("<loaded>").find_map(|(at, mark)| {
        let (count, after) = output[at + mark.len()..].split_once('<')?;
        Some((count.parse().ok()?, format!("{}{after}", &output[..at])))
    });
    parsed.with_context(|| format!("PHP did not run the script:\n{output}"))
}
