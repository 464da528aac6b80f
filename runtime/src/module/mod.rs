//! The extension as a module: the list of what it exports, and the registration of all that at startup.

mod arginfo;
mod classes;
mod constants;
pub(crate) mod entry;
pub(crate) mod hooks;
pub(crate) mod items;
mod request;
pub(crate) mod startup;
pub(crate) mod state;
