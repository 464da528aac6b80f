//! Sets up, tests and benchmarks the workspace.

fn main() {}
