//! Works out the INI settings that load an extension, and proves that they do.
//!
//! PHP only warns about a library that it cannot load, and tests then skip. Here it is an error.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cargo::Libraries;
use crate::php::{Answer, Mode, Php};
use crate::workspace::{Load, Package, Workspace};

/// An extension that PHP has been seen to load.
pub struct Loaded {
    /// The name that PHP knows it by.
    pub name: String,
    /// The directive that loaded it.
    pub directive: Load,
    /// All the settings it took, its own last.
    pub settings: Vec<String>,
}

/// Loads `package` from among `libraries`, after all that it asks for.
pub fn package(
    workspace: &Workspace,
    php: &Php,
    package: &Package,
    libraries: &Libraries,
    mode: Mode,
) -> Result<Loaded> {
    let mut settings = php.settings_for(mode);
    if mode != Mode::Plain {
        // Turns a write to opcache's immutable arrays and strings into a crash.
        settings.push("opcache.protect_memory=1".into());
    }
    for setting in package.settings.php_extensions.iter().filter_map(|name| php.shared_extension(name)) {
        if !settings.contains(&setting) {
            settings.push(setting);
        }
    }

    let add = |package: &Package, settings: &[String]| {
        library(php, settings, libraries.of(package)?, package.settings.load)
            .with_context(|| format!("`{}` does not load", package.name))
    };
    for name in &package.settings.also_load {
        settings = add(workspace.package(name)?, &settings)?.settings;
    }
    let loaded = add(package, &settings)?;
    php.confirm(mode, &loaded.settings)?;
    Ok(loaded)
}

/// Loads `file` on top of `settings`: with `directive` if there is one, else with the first that works.
pub fn library(php: &Php, settings: &[String], file: &Path, directive: Option<Load>) -> Result<Loaded> {
    let before = Startup::of(&mut php.command(settings))?.extensions;
    let mut complaint = None;
    for directive in directive.map_or(vec![Load::Extension, Load::ZendExtension], |given| vec![given]) {
        let settings = [settings, &[directive.setting(file)]].concat();
        let Startup { mut extensions, output } = Startup::of(&mut php.command(&settings))?;
        for old in &before {
            extensions.iter().position(|name| name == old).map(|at| extensions.remove(at));
        }
        if let Some(name) = extensions.into_iter().next() {
            return Ok(Loaded { name, directive, settings });
        }
        complaint.get_or_insert(output);
    }
    let complaint = complaint.unwrap_or_default();
    if complaint.contains("maybe not a PHP library") {
        bail!("it has no module: add `#[php_module] struct Module;` to src/lib.rs");
    }
    if complaint.contains("already loaded") {
        bail!(
            "PHP has an extension of that name: set another with `#[php_module(name = \"…\")]`\n{complaint}"
        );
    }
    if complaint.contains("required module") {
        bail!(
            "list what it needs in `php-extensions = [\"…\"]` under [package.metadata.howdah]\n{complaint}"
        );
    }
    bail!("{complaint}")
}

/// What came of starting PHP.
pub struct Startup {
    /// The modules, and then the engine extensions.
    pub extensions: Vec<String>,
    /// What it printed, such as warnings.
    pub output: String,
}

impl Startup {
    /// Starts `php`, which has no script yet.
    pub fn of(php: &mut Command) -> Result<Self> {
        let list = r#"implode("\n", [...get_loaded_extensions(), ...get_loaded_extensions(true)])"#;
        let Answer { value, output } = Answer::of(php, list)?;
        Ok(Self { extensions: value.lines().map(String::from).collect(), output })
    }
}
