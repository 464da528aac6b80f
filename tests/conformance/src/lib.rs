//! Exports the core features, so that PHP scripts can check them.

#![forbid(unsafe_code)]

// Children come before their parents, and methods before their classes: order does not matter.
mod a_children;
mod classes;
mod constants;
mod early_exits;
mod frameless;
mod functions;
mod hygiene;
mod props;
mod pure;

#[howdah::php_module(name = "core_conformance", version = "7.8.9")]
struct Conformance;
