//! The object model. Most classes here have a twin written in PHP, under `tests/twins`.

#![forbid(unsafe_code)]
use howdah::prelude::*;

mod enums;

#[php_module]
struct Objects;
