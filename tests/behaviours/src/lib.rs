//! Classes for the tests of traits, collections, magic methods and virtual properties.

#![forbid(unsafe_code)]

mod collections;
mod magic;
mod operators;
mod serialization;
mod traits;
mod virtuals;

#[howdah::php_module]
struct Behaviours;
