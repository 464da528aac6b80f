//! Looks at what the system already has.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::packages::{Manager, Need};
use super::plan::Host;
use crate::cc;
use crate::php::Php;
use crate::process::CommandExt;

/// Folders that hold libclang, directly or in a subfolder such as `llvm-14/lib`.
const LIBRARY_FOLDERS: [&str; 7] = [
    "/usr/lib",
    "/usr/lib64",
    "/usr/local",
    "/usr/local/opt",
    "/opt/homebrew/opt",
    "/Library/Developer/CommandLineTools/usr",
    "/Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr",
];

/// Describes this system.
pub fn host() -> Host {
    Host {
        manager: Manager::ALL
            .into_iter()
            .find(|(_, program)| has_program(program))
            .map(|(manager, _)| manager),
        is_root: Command::new("id").arg("-u").read().is_ok_and(|id| id == "0"),
        has_sudo: has_program("sudo"),
    }
}

/// Whether the system provides `need`.
pub fn is_met(need: Need) -> bool {
    match need {
        Need::Php => Php::probe(None).is_ok(),
        Need::Compiler => cc::compiler().arg("--version").capture().is_ok(),
        Need::Libclang => env::var_os("LIBCLANG_PATH").is_some() || has_libclang(),
        Need::Program(name) => has_program(name),
    }
}

/// Whether a program is on `PATH` or with the daemons.
fn has_program(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut folders = env::split_paths(&path).chain(["/usr/sbin".into()]);
    folders.any(|folder| holds(&folder, |file| is_version_of(program, file)))
}

/// Whether libclang is in one of the places where bindgen looks.
fn has_libclang() -> bool {
    let search_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let found_in = |folder: &Path| holds(folder, is_libclang);
    env::split_paths(&search_path).any(|folder| found_in(&folder))
        || LIBRARY_FOLDERS.iter().map(Path::new).any(|folder| {
            found_in(folder) || entries(folder).any(|inner| found_in(&inner) || found_in(&inner.join("lib")))
        })
}

/// Whether `file` names `program`, with or without a version, as in `php-fpm8.2`.
fn is_version_of(program: &str, file: &str) -> bool {
    file.strip_prefix(program).is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

/// Whether `file` names the shared library of clang's C interface.
fn is_libclang(file: &str) -> bool {
    let Some(rest) = file.strip_prefix("libclang") else { return false };
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    rest == "dylib" || is_version_of("so", rest)
}

/// Whether `folder` has a file whose name is `wanted`.
fn holds(folder: &Path, wanted: impl Fn(&str) -> bool) -> bool {
    entries(folder)
        .any(|file| file.file_name().and_then(|name| name.to_str()).is_some_and(&wanted) && file.is_file())
}

/// What is in `folder`; nothing if it cannot be read.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_may_carry_a_version() {
        assert!(is_version_of("php-fpm", "php-fpm"));
        assert!(is_version_of("php-fpm", "php-fpm8.2"));
        assert!(!is_version_of("valgrind", "valgrind-listener"));
    }

    #[test]
    fn only_the_shared_c_interface_counts_as_libclang() {
        for file in ["libclang.so", "libclang.so.17", "libclang-14.so.1", "libclang.dylib"] {
            assert!(is_libclang(file), "{file}");
        }
        for file in ["libclang-cpp.so.14", "libclangAST.a", "libclang.a", "libclang_rt.asan.so"] {
            assert!(!is_libclang(file), "{file}");
        }
    }
}
