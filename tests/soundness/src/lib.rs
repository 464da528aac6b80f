//! Tries to break Howdah from safe Rust, and lets scripts make anything fail under it.

#![forbid(unsafe_code)]

mod allocations;
mod collector;
mod handlers;
mod ledger;
mod liars;
mod namesake;
mod outbound;
mod smuggling;

#[howdah::php_module]
struct Soundness;
