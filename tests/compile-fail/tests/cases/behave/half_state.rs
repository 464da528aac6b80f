#![allow(dead_code)]
use howdah::prelude::*;

#[php_class]
struct Base(i64);

#[php_class(extends = Base, traits(Clone))]
#[derive(Clone)]
struct HalfCopy(i64);

#[php_class(extends = Base, traits(PartialEq))]
#[derive(PartialEq)]
struct HalfComparison(i64);

fn main() {}
