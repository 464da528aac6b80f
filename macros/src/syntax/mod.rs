//! What the kinds of item have in common.

pub mod attributes;
pub mod declaration;
pub mod default;
pub mod diagnostics;
pub mod features;
pub mod handler;
pub mod names;
pub mod options;
pub mod outgoing;
pub mod output;
pub mod signature;
pub mod types;
pub mod walk;
