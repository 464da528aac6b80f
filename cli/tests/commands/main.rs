//! `cargo howdah` as an author uses it, on crates and PHP prefixes in temporary folders.
//!
//! The tests in `outside` take many minutes, and run only with `-- --ignored`.

mod basics;
mod install;
mod outside;
mod ship;
mod stubs;
mod support;
mod testing;
mod tutorial;
