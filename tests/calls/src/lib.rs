//! Calls PHP from Rust in every way that the public API has.

#![forbid(unsafe_code)]
use howdah::prelude::*;

mod bindings;
mod callables;
mod closures;
mod interfaces;
mod members;
mod scripts;
mod sends;

#[php_module]
struct Calls;
