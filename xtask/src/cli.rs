//! The command line.

use anyhow::{Context, Result, bail};
use lexopt::Parser;
use lexopt::prelude::*;

use crate::php::Mode;
use crate::{bench, phpt};

/// The text of `cargo xtask help`.
pub const USAGE: &str = "\
Usage: cargo xtask TASK [OPTIONS]

  demo [--php BUILD]      Build examples/myext and run a script with it
  test [--php BUILD]      Run every test: Rust first, then .phpt

  phpt [FILTER...]        Run the .phpt files whose path contains any FILTER
    -p, --package NAME    Only this extension (may be repeated)
    --php BUILD
    --opcache             With opcache on
    --jit                 With opcache and the tracing JIT on
    --valgrind            Under memcheck, with the Zend allocator off
    --release             With the release profile

  corpus [--php BUILD]    Run examples/opdump over php-src's Zend/tests
  soak                    Run the long forms of the server, thread and generated-program tests

  bench [SUITE...]        Count instructions per operation, beside C and other frameworks
    --only CASE,...       Only these cases or groups of cases
    --time                Measure nanoseconds instead
    --php BUILD
    --jit                 With opcache and the tracing JIT on
    --no-peers            Leave out the other frameworks
    --json                Print JSON
    --chart FILE          Also draw the suite, as SVG

  scale [--php BUILD]     Measure the build, the startup and the idle cost of a large extension
  footprint [--php BUILD] Measure the clean build and the size of a new extension, beside ext-php-rs

  php BUILD               Print the build's php-config, installing it if needed

BUILD is 8.1, 8.2, 8.4-zts, 8.4-zts-debug or 8.5; `php` also takes src-8.2 and src-8.4.
Without --php, the PHP is the one that PHP_CONFIG names, else php-config on PATH.
";

/// What the user asked for.
#[derive(Debug, PartialEq)]
pub enum Task {
    /// Print [`USAGE`].
    Help,
    /// Run the demo, on the named PHP build if any.
    Demo { php: Option<String> },
    /// Run every test, on the named PHP build if any.
    Test { php: Option<String> },
    /// Run `.phpt` files.
    Phpt(phpt::Options),
    /// Run the long tests.
    Soak,
    /// Run `opdump` over php-src's tests, on the named PHP build if any.
    Corpus { php: Option<String> },
    /// Run benchmarks.
    Bench(bench::Options),
    /// Measure a large extension, on the named PHP build if any.
    Scale { php: Option<String> },
    /// Measure a new extension's build, on the named PHP build if any.
    Footprint { php: Option<String> },
    /// Install a PHP build and print where it is.
    Php { build: String },
}

/// Reads the whole command line.
pub fn parse(mut args: Parser) -> Result<Task> {
    if args.raw_args()?.as_slice().iter().any(|arg| arg == "-h" || arg == "--help") {
        return Ok(Task::Help);
    }
    let task = match args.next()? {
        None => return Ok(Task::Help),
        Some(Value(task)) => task.string()?,
        Some(other) => return Err(other.unexpected().into()),
    };
    Ok(match task.as_str() {
        "help" => Task::Help,
        "demo" => Task::Demo { php: php_option(args)? },
        "test" => Task::Test { php: php_option(args)? },
        "phpt" => Task::Phpt(phpt_options(args)?),
        "corpus" => Task::Corpus { php: php_option(args)? },
        "soak" => args.next()?.map_or(Ok(Task::Soak), |extra| Err(extra.unexpected()))?,
        "bench" => Task::Bench(bench_options(args)?),
        "scale" => Task::Scale { php: php_option(args)? },
        "footprint" => Task::Footprint { php: php_option(args)? },
        "php" => Task::Php { build: build_name(args)? },
        _ => bail!("no task is named `{task}`; see `cargo xtask help`"),
    })
}

/// Reads the options of a task that takes only `--php`.
fn php_option(mut args: Parser) -> Result<Option<String>> {
    let mut php = None;
    while let Some(arg) = args.next()? {
        match arg {
            Long("php") => php = Some(args.value()?.string()?),
            _ => return Err(arg.unexpected().into()),
        }
    }
    Ok(php)
}

/// Reads the one argument of `php`.
fn build_name(mut args: Parser) -> Result<String> {
    let build = args.value().ok().context("name a PHP build; see `cargo xtask help`")?.string()?;
    match args.next()? {
        Some(extra) => Err(extra.unexpected().into()),
        None => Ok(build),
    }
}

/// Reads the options of `phpt`.
fn phpt_options(mut args: Parser) -> Result<phpt::Options> {
    let mut options = phpt::Options::default();
    while let Some(arg) = args.next()? {
        match arg {
            Short('p') | Long("package") => options.packages.push(args.value()?.string()?),
            Long("php") => options.php = Some(args.value()?.string()?),
            Long("opcache") => options.mode = options.mode.max(Mode::Opcache),
            Long("jit") => options.mode = Mode::Jit,
            Long("valgrind") => options.valgrind = true,
            Long("release") => options.release = true,
            Value(filter) => options.filters.push(filter.string()?),
            _ => return Err(arg.unexpected().into()),
        }
    }
    Ok(options)
}

/// Reads the options of `bench`.
fn bench_options(mut args: Parser) -> Result<bench::Options> {
    let mut options = bench::Options::default();
    while let Some(arg) = args.next()? {
        match arg {
            Long("only") => options.only.extend(args.value()?.string()?.split(',').map(String::from)),
            Long("time") => options.time = true,
            Long("php") => options.php = Some(args.value()?.string()?),
            Long("jit") => options.mode = Mode::Jit,
            Long("no-peers") => options.no_peers = true,
            Long("chart") => options.chart = Some(args.value()?.into()),
            Long("json") => options.json = true,
            Value(suite) => options.suites.push(suite.string()?),
            _ => return Err(arg.unexpected().into()),
        }
    }
    Ok(options)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Task> {
        parse(Parser::from_args(line.split_whitespace()))
    }

    #[test]
    fn phpt_takes_packages_and_filters_in_any_order() {
        let expected = phpt::Options {
            packages: vec!["a".into(), "b".into()],
            filters: vec!["clone".into(), "gc".into()],
            mode: Mode::Jit,
            ..Default::default()
        };
        assert_eq!(parsed("phpt clone -p a --jit --opcache --package b gc").unwrap(), Task::Phpt(expected));
    }

    #[test]
    fn mistakes_are_refused() {
        for line in ["tset", "test --jit", "soak now", "phpt --php", "php", "php 8.1 8.2"] {
            assert!(parsed(line).is_err(), "{line}");
        }
    }
}
