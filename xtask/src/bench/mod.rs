//! `cargo xtask bench`: measures our extensions beside the same API built in other ways.

mod cache;
mod chart;
mod driver;
pub mod footprint;
mod large;
mod measure;
mod references;
mod report;
pub mod scale;
mod suite;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::cache::Cache;
use self::driver::Driver;
use self::report::Table;
use self::suite::{Role, Suite};
use crate::php::{Mode, Php};
use crate::workspace::Workspace;
use crate::{cargo, setup};

/// The heading of our own column.
const OURS: &str = "howdah";

/// What to measure, and how.
#[derive(Debug, Default, PartialEq)]
pub struct Options {
    /// The suites to run; all if empty.
    pub suites: Vec<String>,
    /// The cases, or groups of cases, to run; all if empty.
    pub only: Vec<String>,
    /// The name of a PHP build.
    pub php: Option<String>,
    /// Whether opcache and the JIT are on.
    pub mode: Mode,
    /// Whether to measure nanoseconds instead of instructions.
    pub time: bool,
    /// Whether to leave out the other frameworks.
    pub no_peers: bool,
    /// Whether to print JSON instead of tables.
    pub json: bool,
    /// Where to draw the results, of one suite.
    pub chart: Option<PathBuf>,
}

/// One implementation of a suite's API: a column of the table.
struct Build {
    /// The column's heading.
    name: String,
    /// What it is compared as.
    role: Role,
    /// The extension, unless PHP itself provides the API.
    library: Option<PathBuf>,
}

/// Builds, checks and measures the suites, and prints the results.
pub fn run(options: &Options) -> Result<()> {
    let workspace = Workspace::load()?;
    let php = setup::prepare(options.php.as_deref(), (!options.time).then_some("valgrind"))?;
    let folder = workspace.root.join("bench");
    let driver = Driver { php: &php, script: folder.join("driver.php"), mode: options.mode };
    let mut suites = Suite::load_all(&folder, &options.suites, &driver)?;
    suite::narrow(&mut suites, &options.only)?;
    ensure!(options.chart.is_none() || suites.len() == 1, "--chart draws one suite: name it");

    let packages =
        suites.iter().map(|suite| workspace.package(&suite.package)).collect::<Result<Vec<_>>>()?;
    let ours = cargo::build(&php, &packages, true)?;
    let cache = Cache::open(&php)?;
    let mut json = BTreeMap::new();
    for suite in &suites {
        let mut builds = reference_builds(suite, &php, &cache, options)?;
        builds.push(Build {
            name: OURS.into(),
            role: Role::Ours,
            library: Some(ours.0[&suite.package].clone()),
        });
        for build in &builds {
            driver.check(suite, build)?;
        }
        let costs = if options.time {
            measure::nanoseconds(&driver, suite, &builds)?
        } else {
            measure::instructions(&driver, suite, &builds, &cache)?
        };
        let table = Table::new(suite, &builds, costs);
        let unit = if options.time { "nanoseconds" } else { "instructions" };
        if let Some(path) = &options.chart {
            std::fs::write(path, table.to_svg(unit))?;
        }
        if options.json {
            json.insert(&suite.name, table.to_json());
        } else {
            let jit = if options.mode == Mode::Jit { " with JIT" } else { "" };
            println!("{}: {unit} per operation on PHP {}{jit}\n{table}", suite.name, php.version);
        }
    }
    if options.json {
        println!("{}", serde_json::to_string_pretty(&json)?);
    }
    Ok(())
}

/// The builds that ours is compared with, the baseline first.
fn reference_builds(suite: &Suite, php: &Php, cache: &Cache, options: &Options) -> Result<Vec<Build>> {
    ensure!(!suite.references.is_empty(), "the suite `{}` has no [[reference]]", suite.name);
    let mut builds = Vec::new();
    for reference in &suite.references {
        let role = match (builds.is_empty(), reference.peer) {
            (true, _) => Role::Baseline,
            (false, true) if options.no_peers => continue,
            (false, true) => Role::Peer,
            (false, false) => Role::Other,
        };
        let library = references::library(php, cache, &suite.folder, reference)?;
        builds.push(Build { name: reference.name.clone(), role, library });
    }
    Ok(builds)
}
