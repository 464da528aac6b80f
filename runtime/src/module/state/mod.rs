//! State that lasts for a request, a thread or a process.

mod local;
mod process;

pub use local::{PerRequest, PerThread};
pub use process::PerProcess;
