//! Builds an extension with its tests, or with the data for its stubs, in a library of its own.
//!
//! Cargo can give a crate `cfg(test)` and its dev-dependencies only as a test program, which PHP cannot load.
//! So Cargo is asked for that program, with this one standing before `rustc` to make it a shared library
//! instead. The ordinary library is left as it is, and no dependency is built twice.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use cargo_howdah::cargo::{self, Libraries};
use cargo_howdah::load::Loaded;
use cargo_howdah::workspace::Package;

use crate::project::Project;

/// Set while this program stands before `rustc`. It holds the user's own wrapper, if there is one.
const WRAPPING: &str = "HOWDAH_WRAPS_RUSTC";

/// A PHP expression for the namespace of the functions that a variant adds.
pub const NAMESPACE: &str = r"(function_exists('__howdah_module\describe') || function_exists('__howdah_module\run_test')
    ? '__howdah_module' : '__howdah_zend')";

/// What a library has beyond the extension.
#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    /// Everything under `cfg(test)`, with `list_tests` and `run_test` in [`NAMESPACE`].
    Tests,
    /// `describe`, in [`NAMESPACE`].
    Stubs,
}

impl Variant {
    fn flag(self) -> &'static str {
        match self {
            Self::Tests => "--cfg=howdah_tests",
            Self::Stubs => "--cfg=howdah_stubs",
        }
    }

    /// Builds this variant of `package`, and proves that PHP loads it.
    pub fn load(self, project: &Project, package: &Package) -> Result<Loaded> {
        let companions = package.settings.also_load.iter().map(|name| project.workspace.package(name));
        let companions = companions.collect::<Result<Vec<_>>>()?;
        let mut libraries =
            if companions.is_empty() { Libraries::default() } else { project.build(&companions)? };

        let mut cargo = project.cargo("rustc");
        cargo.args(["--lib", "--package", &package.id, cargo::AS_JSON]);
        cargo.args(["--profile", if project.release { "bench" } else { "test" }, "--", self.flag()]);
        cargo.env(WRAPPING, env::var_os("RUSTC_WRAPPER").unwrap_or_default());
        cargo.env("RUSTC_WRAPPER", env::current_exe()?);
        let built = cargo::artifacts(&mut cargo)?.into_iter().filter(|artifact| artifact.profile.test);
        let library = built.filter_map(|artifact| artifact.executable).next_back();
        libraries.0.insert(package.name.clone(), library.context("Cargo built no library")?.into());
        project.load(package, &libraries)
    }
}

/// Whether Cargo started this program in place of `rustc`.
pub fn is_wrapping() -> bool {
    env::var_os(WRAPPING).is_some()
}

/// Becomes the compiler that Cargo asked for.
pub fn wrap() -> Result<ExitCode> {
    let mut words: Vec<OsString> = env::args_os().skip(1).collect();
    match [Variant::Tests, Variant::Stubs].into_iter().find(|variant| words.contains(&variant.flag().into()))
    {
        Some(variant) => make_library(variant, &mut words).context("Cargo called rustc in an unknown way")?,
        None => words.splice(..0, env::var_os(WRAPPING).filter(|wrapper| !wrapper.is_empty())).for_each(drop),
    }
    let (program, arguments) = words.split_first().context("Cargo named no compiler")?;
    let error = Command::new(program).args(arguments).env_remove(WRAPPING).exec();
    Err(error).with_context(|| format!("cannot start {}", program.display()))
}

/// Turns the command for a test program into one for a shared library, at the path where Cargo expects it.
fn make_library(variant: Variant, words: &mut Vec<OsString>) -> Option<()> {
    let after = |flag: &str| words.iter().skip_while(|word| *word != flag).nth(1)?.to_str();
    let suffix = words.iter().find_map(|word| word.to_str()?.strip_prefix("extra-filename="))?;
    let output = format!("--emit=link={}/{}{suffix}", after("--out-dir")?, after("--crate-name")?);

    words.retain(|word| word != "--test");
    if let Some(at) = words.windows(2).position(|pair| pair[0] == "--cfg" && pair[1] == "test") {
        words.drain(at..at + 2);
    }
    words.extend(["--crate-type=cdylib", &output].map(OsString::from));
    if variant == Variant::Tests {
        // With the `#[test]` functions gone, whatever only they use would be reported as unused.
        words.extend(["--cfg=test", "--cap-lints=allow"].map(OsString::from));
    }
    if cfg!(target_os = "macos") {
        words.push("-Clink-arg=-Wl,-undefined,dynamic_lookup".into());
    }
    Some(())
}
