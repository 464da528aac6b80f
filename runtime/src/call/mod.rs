//! Calls in both directions: from PHP into an exported function, and from Rust into PHP.

mod callable;
mod coerce;
pub(crate) mod incoming;
mod send;
pub(crate) mod signature;

pub use callable::{Arguments, Callable, HeldCallable};
