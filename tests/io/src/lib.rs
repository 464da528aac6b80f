#![forbid(unsafe_code)]

mod arguments;
mod filters;
mod native;
mod tasks;
mod waits;
mod wrappers;

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};

use howdah::prelude::*;

#[php_module]
struct Io;

static GUARDS: AtomicI64 = AtomicI64::new(0);

/// Shows whether whatever owns it has been dropped.
struct Guard(());

impl Guard {
    fn new() -> Self {
        GUARDS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}

#[php_function]
fn io_guards() -> i64 {
    GUARDS.load(SeqCst)
}
