//! The extension as a module: the list of what it exports, and the registration of all that at startup.

mod arginfo;
mod attributes;
mod class_entry;
mod classes;
pub(crate) mod closure;
mod constants;
pub(crate) mod defaults;
pub(crate) mod dependencies;
pub(crate) mod entry;
mod enums;
mod expression;
pub(crate) mod hooks;
pub(crate) mod http;
pub(crate) mod info;
pub(crate) mod ini;
pub(crate) mod items;
pub(crate) mod lifecycle;
mod markers;
pub(crate) mod patch;
mod properties;
mod refusal;
mod request;
mod request_cases;
pub(crate) mod shield;
pub(crate) mod startup;
pub(crate) mod state;
mod virtuals;
