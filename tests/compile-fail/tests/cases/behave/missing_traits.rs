#![allow(dead_code)]
use howdah::prelude::*;

#[php_class(traits(Countable, Into<i64>))]
struct Bare;

fn main() {}
