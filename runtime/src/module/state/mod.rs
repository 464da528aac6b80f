//! State that lasts for a request, a thread or a process.

mod process;

pub use process::PerProcess;
