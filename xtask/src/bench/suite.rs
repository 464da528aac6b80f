//! A suite: a folder under `bench/` with a `suite.toml` and a `cases.php`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::driver::Driver;
use crate::files;

/// A set of cases, and the implementations to run them on.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    /// The name of its folder.
    #[serde(skip)]
    pub name: String,
    /// Its folder.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The cases to run, from `cases.php`.
    #[serde(skip)]
    pub cases: Vec<Case>,
    /// The workspace package that holds our implementation.
    pub package: String,
    /// The other implementations. The first is the baseline.
    #[serde(rename = "reference")]
    pub references: Vec<Reference>,
    /// Named sets of cases, each with a mean of its own.
    #[serde(default)]
    pub groups: BTreeMap<String, Vec<String>>,
}

/// An implementation to compare ours with.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    /// Its column's heading, and the value of `BUILD` in `cases.php`.
    pub name: String,
    /// A C file or the folder of a crate, relative to the suite. Without one, PHP itself provides the API.
    pub source: Option<PathBuf>,
    /// Extra arguments for the C compiler or for `cargo build`.
    #[serde(default)]
    pub flags: Vec<String>,
    /// Whether it is another framework.
    #[serde(default)]
    pub peer: bool,
}

/// One measured operation.
pub struct Case {
    /// Its key in `CASES`.
    pub name: String,
    /// How many times to repeat it when counting instructions.
    pub iterations: u32,
}

/// The part that a build plays in the comparison.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// What every ratio is taken against.
    Baseline,
    /// Another framework.
    Peer,
    /// Any other reference.
    Other,
    /// Ours.
    Ours,
}

impl Suite {
    /// Loads the suites in `bench` that `names` lists, or all of them if it is empty.
    pub fn load_all(bench: &Path, names: &[String], driver: &Driver) -> Result<Vec<Self>> {
        let folders = if names.is_empty() {
            files::list(bench)?.into_iter().filter(|folder| folder.join("suite.toml").is_file()).collect()
        } else {
            names.iter().map(|name| bench.join(name)).collect::<Vec<_>>()
        };
        let load = |folder: &PathBuf| {
            Self::load(folder, driver)
                .with_context(|| format!("cannot load the suite in {}", folder.display()))
        };
        folders.iter().map(load).collect()
    }

    /// Loads the suite in `folder`.
    fn load(folder: &Path, driver: &Driver) -> Result<Self> {
        let mut suite: Self = toml::from_str(&fs::read_to_string(folder.join("suite.toml"))?)?;
        suite.name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        suite.folder = folder.to_owned();
        suite.cases = driver.list(&suite)?;
        for name in suite.groups.values().flatten() {
            ensure!(suite.has_case(name), "a group lists `{name}`, which is not in cases.php");
        }
        Ok(suite)
    }

    /// Whether the case `name` is to run.
    pub fn has_case(&self, name: &str) -> bool {
        self.cases.iter().any(|case| case.name == name)
    }
}

/// Keeps the cases that `only` names, directly or by group, and the suites that then have any.
pub fn narrow(suites: &mut Vec<Suite>, only: &[String]) -> Result<()> {
    if only.is_empty() {
        return Ok(());
    }
    for name in only {
        let is_known = suites.iter().any(|suite| suite.has_case(name) || suite.groups.contains_key(name));
        ensure!(is_known, "no case or group is named `{name}`");
    }
    for Suite { cases, groups, .. } in suites.iter_mut() {
        let grouped = only.iter().filter_map(|name| groups.get(name)).flatten();
        let wanted: Vec<_> = only.iter().chain(grouped).collect();
        cases.retain(|case| wanted.contains(&&case.name));
    }
    suites.retain(|suite| !suite.cases.is_empty());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn narrowed(only: &[&str]) -> Result<Vec<Vec<String>>> {
        let suite = |names: &[&str]| Suite {
            cases: names.iter().map(|name| Case { name: name.to_string(), iterations: 1 }).collect(),
            ..Suite::default()
        };
        let mut suites = vec![suite(&["a", "b", "c"]), suite(&["d"])];
        suites[0].groups.insert("late".into(), vec!["c".into()]);
        narrow(&mut suites, &only.iter().map(ToString::to_string).collect::<Vec<_>>())?;
        Ok(suites.into_iter().map(|suite| suite.cases.into_iter().map(|case| case.name).collect()).collect())
    }

    #[test]
    fn only_takes_cases_and_groups_and_drops_idle_suites() {
        assert_eq!(narrowed(&["late", "a"]).unwrap(), [["a", "c"]]);
    }

    #[test]
    fn an_unknown_name_is_refused() {
        assert_eq!(narrowed(&["a", "z"]).unwrap_err().to_string(), "no case or group is named `z`");
    }
}
