#![allow(unused)]
use std::cell::Cell;

use howdah::Closure;
use howdah::prelude::*;

thread_local!(static KEPT: Cell<&'static str> = const { Cell::new("") });

fn captures_a_handle<'r>(php: Php<'r>, text: Str<'r>) -> Result<Closure<'r>> {
    Closure::new(php, &[], move || text.len())
}

fn keeps_an_argument(php: Php<'_>) -> Result<Closure<'_>> {
    Closure::new(php, &["text"], |text: &'static str| KEPT.set(text))
}

fn main() {}
