//! The Cargo features of `howdah` that some items need.

use quote::ToTokens;

use super::diagnostics::Errors;

/// A feature, which `howdah` passes on to this crate.
pub struct Feature {
    name: &'static str,
    is_on: bool,
}

/// Streams, wrappers and filters.
pub const STREAMS: Feature = Feature { name: "streams", is_on: cfg!(feature = "streams") };
/// `async fn` and tasks.
pub const TOKIO: Feature = Feature { name: "tokio", is_on: cfg!(feature = "tokio") };

impl Feature {
    /// Reports `what`, at `tokens`, if the feature is off. Returns whether it is on.
    pub fn require(&self, tokens: impl ToTokens, what: &str, errors: &mut Errors) -> bool {
        let Self { name, is_on } = *self;
        if !is_on {
            errors.at(
                tokens,
                format!("{what} needs the `{name}` feature: run `cargo add howdah --features {name}`"),
            );
        }
        is_on
    }
}
