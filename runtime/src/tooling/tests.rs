//! The tests that `#[php_test]` declares.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use linkme::distributed_slice;

use crate::engine::Php;
use crate::error::{Error, Result, panic};

/// Every `#[php_test]`.
#[distributed_slice]
pub static TESTS: [Test];

/// A Rust test that runs inside PHP.
pub struct Test {
    /// Its path, starting with the crate's name.
    pub path: &'static str,
    /// Why it has `#[ignore]`, if it does.
    pub ignore: Option<&'static str>,
    /// With `#[should_panic]`, text that the message must contain.
    pub should_panic: Option<&'static str>,
    /// Runs it.
    pub run: fn(Php<'_>) -> Result<(), String>,
}

impl Test {
    #[inline]
    fn name(&self) -> &'static str {
        self.path.split_once("::").map_or(self.path, |(_, name)| name)
    }
}

/// What a test may return.
#[diagnostic::on_unimplemented(message = "a test cannot return `{Self}`: return nothing, or `Result<()>`")]
pub trait TestResult {
    /// Why the test failed, if it did.
    fn verdict(self) -> Result<(), String>;
}

impl TestResult for () {
    #[inline]
    fn verdict(self) -> Result<(), String> {
        Ok(())
    }
}

impl<E: Debug> TestResult for Result<(), E> {
    fn verdict(self) -> Result<(), String> {
        self.map_err(|error| format!("returned {error:?}"))
    }
}

/// A line for each test: its name and, if it is ignored, a tab and the reason.
#[inline]
pub fn list_tests() -> String {
    let line = |test: &Test| match test.ignore {
        Some(reason) => format!("{}\t{}\n", test.name(), reason.replace('\n', " ")),
        None => format!("{}\n", test.name()),
    };
    TESTS.iter().map(line).collect()
}

/// Runs the test called `name`. Its failure is an exception.
#[inline]
pub fn run_test(php: Php<'_>, name: &str) -> Result<()> {
    let test = TESTS.iter().find(|test| test.name() == name).ok_or_else(|| Error::msg("no such test"))?;
    let verdict = match catch_unwind(AssertUnwindSafe(|| (test.run)(php))) {
        Ok(Ok(())) if test.should_panic.is_some() => Err("did not panic, as it should have".into()),
        Ok(verdict) => verdict,
        Err(payload) => {
            let said = payload.downcast_ref::<String>().map(String::as_str);
            let said = said.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
            let was_expected = test.should_panic.is_some_and(|expected| said.contains(expected));
            let message = panic::describe(payload).ok_or_else(Error::halt)?;
            match test.should_panic {
                _ if was_expected => Ok(()),
                Some(expected) => Err(format!("{message}\nthe message should have contained {expected:?}")),
                None => Err(message),
            }
        }
    };
    verdict.map_err(Error::msg)
}
