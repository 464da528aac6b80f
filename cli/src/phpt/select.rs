//! Chooses the tests to run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::workspace::{Package, Workspace};

/// An extension and the tests to run on it.
pub struct Suite<'a> {
    /// The extension.
    pub package: &'a Package,
    /// Its chosen `.phpt` files, relative to the workspace.
    pub tests: Vec<PathBuf>,
}

/// The tests of `packages` that `filters` let through.
pub fn suites<'a>(
    workspace: &Workspace,
    packages: &[&'a Package],
    filters: &[String],
) -> Result<Vec<Suite<'a>>> {
    let mut suites = Vec::new();
    for package in packages {
        let folder = package.folder().join("tests");
        if !folder.is_dir() {
            continue;
        }
        let mut tests = Vec::new();
        for file in files::walk(&folder)? {
            let relative = file.strip_prefix(&workspace.root)?;
            if is_chosen(&workspace.root, relative, filters) {
                tests.push(relative.to_owned());
            }
        }
        if !tests.is_empty() {
            suites.push(Suite { package, tests });
        }
    }
    Ok(suites)
}

/// Whether `file`, relative to `root`, is a test that `filters` let through.
fn is_chosen(root: &Path, file: &Path, filters: &[String]) -> bool {
    let matches = |filter: &String| {
        let piece = filter.strip_prefix("./").unwrap_or(filter);
        let is_own_path = Path::new(filter).strip_prefix(root).is_ok_and(|inside| file.starts_with(inside));
        is_own_path || file.to_string_lossy().contains(piece)
    };
    file.extension().is_some_and(|suffix| suffix == "phpt")
        && (filters.is_empty() || filters.iter().any(matches))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(file: &str, filters: &[&str]) -> bool {
        let filters: Vec<_> = filters.iter().map(ToString::to_string).collect();
        is_chosen(Path::new("/home/me/howdah"), Path::new(file), &filters)
    }

    #[test]
    fn helpers_are_not_tests() {
        assert!(chosen("a/tests/clone.phpt", &[]));
        assert!(!chosen("a/tests/clone.inc", &[]));
    }

    #[test]
    fn any_filter_may_match_a_piece_or_the_whole_path() {
        for filter in ["clone", "a/tests/", "./a/tests/clone.phpt", "/home/me/howdah/a/tests"] {
            assert!(chosen("a/tests/clone.phpt", &["gc", filter]), "{filter}");
        }
    }

    #[test]
    fn the_name_of_the_checkout_matches_nothing() {
        assert!(!chosen("a/tests/clone.phpt", &["howdah"]));
    }
}
