//! Input and output, each part behind a Cargo feature.

#[cfg(feature = "streams")]
pub mod stream;
#[cfg(feature = "tokio")]
pub mod task;
