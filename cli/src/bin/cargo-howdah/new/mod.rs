//! `cargo howdah new`: a crate that builds, has tests and can be shipped.

mod source;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_howdah::cargo;
use cargo_howdah::load::Startup;
use cargo_howdah::process::{CommandExt, printed};
use cargo_howdah::workspace::Workspace;
use clap::Args;

use crate::status;
use crate::toolchain::PhpChoice;

/// Each file, and its template.
const FILES: [(&str, &str); 10] = [
    ("Cargo.toml", include_str!("../../../../templates/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../../../../templates/lib.rs.in")),
    ("tests/basics.phpt", include_str!("../../../../templates/basics.phpt.in")),
    ("README.md", include_str!("../../../../templates/README.md.in")),
    ("composer.json", include_str!("../../../../templates/composer.json.in")),
    ("config.m4", include_str!("../../../../templates/config.m4.in")),
    ("Makefile.frag", include_str!("../../../../templates/Makefile.frag.in")),
    (".cargo/config.toml", include_str!("../../../../templates/cargo-config.toml.in")),
    (".github/workflows/ci.yml", include_str!("../../../../templates/ci.yml.in")),
    (".gitignore", include_str!("../../../../templates/gitignore.in")),
];

/// Cargo reads profiles only from the root of a workspace.
const PROFILE: &str = include_str!("../../../../templates/profile.toml.in");

#[derive(Args)]
pub struct Options {
    /// The folder to create. Its name is the extension's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Another name for the extension
    #[arg(long)]
    name: Option<String>,
    /// The vendor in composer.json's `vendor/name` [default: your user name]
    #[arg(long)]
    vendor: Option<String>,
    #[command(flatten)]
    source: source::Choice,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = &options.folder;
    let of_folder = || Some(std::path::absolute(folder).ok()?.file_name()?.to_string_lossy().into_owned());
    let package = options.name.clone().or_else(of_folder).unwrap_or_default();
    let name = extension_name(&package)?;
    let vendor = vendor(options.vendor.as_deref())?;
    let source = options.source.resolve()?;
    let install = source.install_command()?;
    let workspace = create_crate(folder, &package)?;
    let is_root = workspace.is_none();

    let namespace: String = name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let values = [
        ("@PACKAGE@", package.as_str()),
        ("@NAME@", &name),
        ("@NAMESPACE@", &namespace),
        ("@VENDOR@", &vendor),
        ("@PROFILE@", if is_root { PROFILE } else { "" }),
        ("@INSTALL@", &install),
        ("@HOWDAH@", &source.dependency()),
    ];
    for (file, template) in FILES {
        let file = folder.join(file);
        let text = values.iter().fold(template.to_owned(), |text, (key, value)| text.replace(key, value));
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, text));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }

    // Cargo reads patches only from the root of a workspace.
    let root = workspace.unwrap_or_else(|| folder.join("Cargo.toml"));
    let manifest = fs::read_to_string(&root)?;
    let patches = source.patches(&manifest);
    if !patches.is_empty() {
        fs::write(&root, manifest + &patches).with_context(|| format!("cannot write {}", root.display()))?;
        status("Patched", format!("{}, to take Howdah's other crates from the same folder", root.display()));
    }

    status("Created", format!("the extension `{name}` in {}", folder.display()));
    if !is_root {
        eprintln!(
            "note: it is a member of a workspace. For small, fast releases, give the root Cargo.toml:{PROFILE}"
        );
    }
    if source.is_local() {
        eprintln!(
            "note: Cargo.toml takes Howdah from this machine. Change that before others build the crate"
        );
    }
    let folder = folder.to_string_lossy();
    eprintln!("\n    cd {}", shlex::try_quote(&folder)?);
    eprintln!("    cargo howdah run -r 'echo {name}_greet(\"PHP\"), PHP_EOL;'\n    cargo howdah test\n");
    Ok(())
}

/// What PHP will call `package`. The name has to suit Cargo, Composer, PIE and autoconf alike.
fn extension_name(package: &str) -> Result<String> {
    ensure!(
        package.len() > 1
            && package.starts_with(|first: char| first.is_ascii_lowercase())
            && is_words(package),
        "`{package}` cannot name an extension: use two or more lower-case letters and digits, starting with a \
         letter, with `_` or `-` between words. `--name` sets a name apart from the folder's"
    );
    let name = package.replace('-', "_");
    if ["howdah", "howdah_sys", "howdah_macros", "namespace"].contains(&name.as_str()) {
        bail!("`{package}` is reserved: choose another name");
    }
    // A missing PHP is no reason not to start.
    let built_in = PhpChoice::default().probe().and_then(|php| Startup::of(&mut php.command(&[])));
    if built_in.is_ok_and(|php| php.extensions.iter().any(|other| other.eq_ignore_ascii_case(&name))) {
        bail!("PHP has an extension named `{name}` built in: choose another name");
    }
    Ok(name)
}

fn vendor(given: Option<&str>) -> Result<String> {
    let Some(vendor) = given else {
        let user = env::var("USER").unwrap_or_default().to_lowercase();
        return Ok(if is_words(&user) { user } else { "vendor".into() });
    };
    ensure!(
        is_words(vendor),
        "`{vendor}` cannot be a Composer vendor: use lower-case letters, digits, `_` and `-`"
    );
    Ok(vendor.into())
}

fn is_words(text: &str) -> bool {
    let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    text.split(['_', '-']).all(|word| !word.is_empty() && is_word(word))
}

/// Cargo would add a second member of the same name to the workspace around `folder`, and then refuse to build it.
fn ensure_name_is_free(folder: &Path, package: &str) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let manifest = folder.ancestors().map(|above| above.join("Cargo.toml")).find(|file| file.is_file());
    let around = manifest.and_then(|manifest| Workspace::around(Some(&manifest)).ok());
    if let Some(taken) = around.as_ref().and_then(|workspace| workspace.package(package).ok()) {
        bail!(
            "{} is named `{package}` already: choose another name, or pass `--name`",
            taken.folder().display()
        );
    }
    Ok(())
}

/// Lets Cargo make the crate, which starts a repository or joins a workspace. Gives that workspace's manifest.
fn create_crate(folder: &Path, package: &str) -> Result<Option<PathBuf>> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    ensure!(
        entries.into_iter().all(|entry| entry.file_name() == ".git"),
        "{} has files in it already: choose a new or empty folder",
        folder.display()
    );
    ensure_name_is_free(folder, package)?;
    let mut create = cargo::command(if folder.is_dir() { "init" } else { "new" });
    let output = create.args(["--quiet", "--lib", "--name", package, "--"]).arg(folder).output()?;
    ensure!(output.status.success(), "{}", printed(&output).trim_start_matches("error: "));

    let manifest = folder.join("Cargo.toml").canonicalize()?;
    let mut locate = cargo::command("locate-project");
    let root =
        locate.args(["--workspace", "--message-format=plain", "--manifest-path"]).arg(&manifest).read();
    Ok(root.ok().map(PathBuf::from).filter(|root| *root != manifest))
}
