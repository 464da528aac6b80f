//! The object model. Most classes here have a twin written in PHP, under `tests/twins`.

#![forbid(unsafe_code)]
use howdah::prelude::*;

mod attributes;
mod bench;
mod built_in;
mod collector;
mod enums;
mod inheritance;
mod modifiers;

#[php_module]
struct Objects;
