//! `cargo xtask soak`: the tests with `soak` in their name, in their long forms.

use std::process::ExitCode;

use anyhow::Result;

use crate::phpt;

/// Debian's PHP is the one that people deploy. The other has threads, and reports leaks.
const BUILDS: [&str; 2] = ["8.2", "8.4-zts-debug"];

/// Runs them on each build, even after a failure.
pub fn run() -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for build in BUILDS {
        let options = phpt::Options {
            filters: vec!["soak".into()],
            php: Some(build.into()),
            soak: true,
            ..Default::default()
        };
        if phpt::run(&options)? != ExitCode::SUCCESS {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
