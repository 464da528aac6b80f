//! Finds the cost of each case: one whole PHP-level operation, less the empty loop around it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

use anyhow::Result;

use super::Build;
use super::cache::{self, Cache};
use super::driver::Driver;
use super::suite::{Case, Role, Suite};
use crate::process::cores;

/// How often each timing is repeated, in turn with all the others so that drift hits them alike.
const ROUNDS: usize = 3;

/// A row for each case, with a figure for each build.
pub type Costs = Vec<Vec<f64>>;

/// Instructions per operation. A reference is counted once and then remembered.
pub fn instructions(driver: &Driver, suite: &Suite, builds: &[Build], cache: &Cache) -> Result<Costs> {
    let scripts = (cache::digest(&driver.script)?, cache::digest_scripts(&suite.folder)?);
    let empty = empty_loop();
    let costs = in_parallel(&jobs(&empty, suite, builds), |&(case, build)| {
        // The difference of two runs cancels start-up, set-up and warm-up.
        let total = |iterations| driver.count(suite, build, &case.name, iterations);
        let count =
            || Ok((total(2 * case.iterations)? - total(case.iterations)?) / f64::from(case.iterations));
        match build.role {
            Role::Ours => count(),
            // A reference's path holds the digest of its source.
            _ => cache.figure((scripts, driver.mode, &build.name, &build.library, &case.name), count),
        }
    })?;
    Ok(less_empty_loop(&costs, builds.len()))
}

/// Nanoseconds per operation, the best of several rounds.
pub fn nanoseconds(driver: &Driver, suite: &Suite, builds: &[Build]) -> Result<Costs> {
    let empty = empty_loop();
    let jobs = jobs(&empty, suite, builds);
    let mut best = vec![f64::INFINITY; jobs.len()];
    for _ in 0..ROUNDS {
        for (best, (case, build)) in best.iter_mut().zip(&jobs) {
            *best = best.min(driver.time(suite, build, case)?);
        }
    }
    Ok(less_empty_loop(&best, builds.len()))
}

/// The case that the driver supplies, which does nothing.
fn empty_loop() -> Case {
    Case { name: "empty".into(), iterations: 20_000 }
}

/// Every case on every build, row by row, starting with `empty`.
fn jobs<'a>(empty: &'a Case, suite: &'a Suite, builds: &'a [Build]) -> Vec<(&'a Case, &'a Build)> {
    let cases = iter::once(empty).chain(&suite.cases);
    cases.flat_map(|case| builds.iter().map(move |build| (case, build))).collect()
}

/// Splits the results of [`jobs`] into rows, and takes the first row from the others.
fn less_empty_loop(costs: &[f64], columns: usize) -> Costs {
    let (empty, rows) = costs.split_at(columns);
    rows.chunks(columns)
        .map(|row| row.iter().zip(empty).map(|(cost, empty)| cost - empty).collect())
        .collect()
}

/// Does `work` for each job on all cores, and gives the results in order.
fn in_parallel<J: Sync>(jobs: &[J], work: impl Fn(&J) -> Result<f64> + Sync) -> Result<Vec<f64>> {
    let next = AtomicUsize::new(0);
    let worker = || -> Result<Vec<_>> {
        let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .take_while(|&index| index < jobs.len())
            .map(|index| Ok((index, work(&jobs[index])?)))
            .collect()
    };
    thread::scope(|scope| {
        let mut results = vec![0.0; jobs.len()];
        for handle in (0..cores()).map(|_| scope.spawn(worker)).collect::<Vec<_>>() {
            for (index, result) in handle.join().unwrap_or_else(|payload| panic::resume_unwind(payload))? {
                results[index] = result;
            }
        }
        Ok(results)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_build_loses_its_own_empty_loop() {
        assert_eq!(less_empty_loop(&[1.0, 2.0, 10.0, 10.0, 5.0, 7.0], 2), [[9.0, 8.0], [4.0, 5.0]]);
    }

    #[test]
    fn parallel_results_keep_their_order() {
        let jobs: Vec<_> = (0..100).map(f64::from).collect();
        assert_eq!(in_parallel(&jobs, |&job| Ok(job)).unwrap(), jobs);
    }
}
