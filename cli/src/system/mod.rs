//! What the system lacks, and how its package manager installs that.

pub mod detect;
mod packages;
mod plan;

pub use self::packages::Need;
pub use self::plan::{Plan, Step};

/// The way to install `missing` on this system.
pub fn plan(missing: &[Need]) -> Plan {
    plan::decide(missing, &detect::host())
}

/// The steps as one line for a shell.
pub fn script(steps: &[Step]) -> String {
    steps.iter().map(|step| step.join(" ")).collect::<Vec<_>>().join(" && ")
}
