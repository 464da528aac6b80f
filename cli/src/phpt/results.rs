//! Reads what `run-tests.php` leaves behind.

use std::ops::AddAssign;
use std::path::Path;
use std::{fmt, fs};

/// The records of one run of `run-tests.php`.
pub struct Results {
    /// Its `-W` file: a status, a tab and a path on each line.
    pub statuses: String,
    /// What it printed, with the output of every test.
    pub log: String,
}

/// How one test ended.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// It passed.
    Passed,
    /// It did not run, or is marked `--XFAIL--`, for this reason.
    Skipped(String),
    /// It failed, with this to show for it.
    Failed(String),
}

impl Results {
    /// The outcome of `test`, which ran in the folder `root`.
    pub fn outcome(&self, root: &Path, test: &Path) -> Outcome {
        let file = root.join(test);
        let mut statuses = self.statuses.lines().filter_map(|line| line.split_once('\t'));
        match statuses.find(|(_, path)| Path::new(path) == file).map(|(status, _)| status) {
            Some("PASSED") => self.leaks(&file).map_or(Outcome::Passed, Outcome::Failed),
            Some("SKIPPED" | "XFAILED") => Outcome::Skipped(self.remark(test)),
            Some(status) => {
                let reports =
                    ["diff", "mem"].map(|suffix| fs::read(file.with_extension(suffix)).unwrap_or_default());
                let report = String::from_utf8_lossy(&reports.concat()).into_owned();
                Outcome::Failed(if report.is_empty() {
                    format!("{status} {}", self.remark(test))
                } else {
                    report
                })
            }
            None => Outcome::Failed("run-tests.php stopped before it had a result; see its .log".into()),
        }
    }

    /// What the log says beside the test's status: why it was skipped, or what is wrong with the file.
    fn remark(&self, test: &Path) -> String {
        let name = format!("{}]", test.display());
        // The summary at the end names the test again, with no status before it.
        let mut lines = self.log.rsplit(['\n', '\r']).filter_map(|line| line.split_once(' '));
        let is_status =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'&'));
        let line = lines.find_map(|(status, rest)| rest.rsplit_once(&name).filter(|_| is_status(status)));
        let (before, after) = line.unwrap_or_default();
        let remark =
            if after.trim().is_empty() { before.split_once(" [").unwrap_or_default().0 } else { after };
        remark.trim().trim_start_matches("reason: ").to_owned()
    }

    /// A debug build's leak report for `file`. A wildcard in `--EXPECTF--` can match one, and the test pass.
    fn leaks(&self, file: &Path) -> Option<String> {
        let report =
            &self.log[self.log.find(&format!("Script:  '{}'", file.with_extension("php").display()))?..];
        let end = "memory leaks detected ===";
        Some(report[..report.find(end)? + end.len()].to_owned())
    }
}

/// Counts of outcomes.
#[derive(Default)]
pub struct Tally {
    /// Tests that passed.
    pub passed: usize,
    /// Tests that failed, leaked, are malformed or could not load their extension.
    pub failed: usize,
    /// Tests that did not run.
    pub skipped: usize,
}

impl Tally {
    /// Counts the outcome of `test`, and prints it unless it is a pass.
    pub fn report(&mut self, test: impl fmt::Display, outcome: Outcome) {
        match outcome {
            Outcome::Passed => self.passed += 1,
            Outcome::Skipped(reason) => {
                self.skipped += 1;
                println!("skipped {test}: {reason}");
            }
            Outcome::Failed(details) => {
                self.failed += 1;
                println!("FAILED {test}\n{}\n", details.trim_end());
            }
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.skipped += other.skipped;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(status: &str, log: &str) -> Outcome {
        let results = Results { statuses: format!("{status}\t/run/t/a.phpt\n"), log: log.into() };
        results.outcome(Path::new("/run"), Path::new("t/a.phpt"))
    }

    #[test]
    fn a_skip_carries_its_reason() {
        let log = "TEST 1/1 [t/a.phpt]\rSKIP Title [t/a.phpt] reason: needs 8.4\n";
        assert_eq!(outcome("SKIPPED", log), Outcome::Skipped("needs 8.4".into()));
    }

    #[test]
    fn only_a_clean_pass_passes() {
        assert_eq!(outcome("PASSED", ""), Outcome::Passed);
        for status in ["FAILED", "BORKED", "LEAKED", "WARNED"] {
            assert!(matches!(outcome(status, ""), Outcome::Failed(_)), "{status}");
        }
    }

    #[test]
    fn a_leak_report_fails_the_test_that_caused_it() {
        let report =
            |script| format!("Script:  '{script}'\nFreeing 0x1\n=== Total 1 memory leaks detected ===");
        assert_eq!(outcome("PASSED", &report("/run/t/a.php")), Outcome::Failed(report("/run/t/a.php")));
        assert_eq!(outcome("PASSED", &report("/run/t/b.php")), Outcome::Passed);
    }

    #[test]
    fn a_test_with_no_result_fails() {
        let results = Results { statuses: "PASSED\t/run/t/b.phpt\n".into(), log: String::new() };
        assert!(matches!(results.outcome(Path::new("/run"), Path::new("t/a.phpt")), Outcome::Failed(_)));
    }
}
