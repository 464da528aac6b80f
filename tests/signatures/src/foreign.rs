use std::error::Error as StdError;
use std::{fmt, io, thread};

use anyhow::Context;
use howdah::exceptions::{OverflowException, ValueError};
use howdah::prelude::*;

use crate::exceptions::{HttpError, MissingKey, StoreException};

#[derive(Debug, thiserror::Error, Throws)]
#[php(class = StoreException)]
enum StoreError {
    #[error("no key {key_name}")]
    #[php(class = MissingKey, code = 404)]
    Missing {
        #[php(prop)]
        key_name: String,
    },
    #[error("full")]
    #[php(class = OverflowException)]
    Full(#[php(code)] u8),
    #[error("cannot read")]
    Io(#[from] io::Error),
    #[error("callback failed")]
    Callback(#[source] Error),
    #[error(transparent)]
    Php(#[from] Error),
    #[error(transparent)]
    Invalid(#[from] Invalid),
}

#[derive(Debug, thiserror::Error, Throws)]
#[error("invalid")]
#[php(class = ValueError)]
struct Invalid;

fn missing() -> StoreError {
    StoreError::Missing { key_name: "k".to_owned() }
}

#[php_function]
fn sig_store_error(case: &str) -> Result<()> {
    let anyhow = |error| Error::from_anyhow(error);
    Err(match case {
        "missing" => missing().into(),
        "full" => StoreError::Full(8).into(),
        "source" => StoreError::Io(io::Error::other("disk")).into(),
        "transparent" => StoreError::from(Invalid).into(),
        "in io" => io::Error::other(missing()).into(),
        "in io as source" => StoreError::Io(io::Error::other(missing())).into(),
        "in anyhow" => anyhow(missing().into()),
        "under context" => anyhow(anyhow::Error::new(missing()).context("loading")),
        "from a thread" => thread::spawn(|| missing().into()).join().expect("it does not panic"),
        "struct in a box" => Error::from_boxed(Box::new(HttpError { status: 418.into() })),
        _ => Outer(HttpError { status: 502.into() }).into(),
    })
}

#[derive(Debug, thiserror::Error)]
#[error("outer")]
struct Outer(#[source] HttpError);

#[php_function]
fn sig_wrap(how: &str, callback: Callable<'_>) -> Result<()> {
    let Err(error) = callback.call::<()>(()) else { return Ok(()) };
    Err(match how {
        "io" => io::Error::from(error).into(),
        "box" => Error::from_boxed(error.into()),
        "anyhow" => Error::from_anyhow(error.into()),
        "transparent" => StoreError::from(error).into(),
        "context" => Error::from_anyhow(anyhow::Error::from(error).context("calling")),
        "io as source" => StoreError::Io(error.into()).into(),
        _ => StoreError::Callback(error).into(),
    })
}

#[php_function]
fn sig_string_error() -> Result<i64, String> {
    Err("a String".to_owned())
}

#[php_function]
fn sig_str_error() -> Result<impl Iterator<Item = i64>, &'static str> {
    Err::<std::ops::Range<i64>, _>("a str")
}

#[php_function]
fn sig_boxed_error(text: &str) -> Result<i64, Box<dyn StdError>> {
    Ok(text.parse()?)
}

#[php_function]
fn sig_anyhow_error(text: &str, callback: Callable<'_>) -> anyhow::Result<i64> {
    callback.call::<()>(())?;
    text.parse().context("reading the port")
}

#[derive(Debug)]
struct Endless;

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("again")
    }
}

impl StdError for Endless {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(self)
    }
}

#[php_function]
fn sig_endless_sources() -> Result<(), Endless> {
    Err(Endless)
}
