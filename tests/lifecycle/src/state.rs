use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use howdah::prelude::*;
use howdah::{PerProcess, PerRequest, PerThread};

use crate::journal::note;

struct Counter(&'static str, AtomicU32);

impl Counter {
    fn new(name: &'static str) -> Self {
        note(&format!("make {name}"));
        Self(name, AtomicU32::new(0))
    }

    fn next(&self) -> u32 {
        self.1.fetch_add(1, Relaxed) + 1
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        note(&format!("drop {}", self.0));
    }
}

static OF_REQUEST: PerRequest<Counter> = PerRequest::new(|| Counter::new("request"));
static OF_THREAD: PerThread<Counter> = PerThread::new(|| Counter::new("thread"));
static OF_PROCESS: PerProcess<Counter> = PerProcess::new(|| Counter::new("process"));
static KEPT: PerRequest<RefCell<Vec<HeldValue>>> = PerRequest::new(RefCell::default);

/// Counts a call in the request, the thread and the process.
#[php_function]
fn counts(php: Php<'_>) -> Vec<u32> {
    vec![OF_REQUEST.get(php).next(), OF_THREAD.get(php).next(), OF_PROCESS.get(php).next()]
}

#[php_function]
fn keep(php: Php<'_>, value: HeldValue) -> usize {
    let mut kept = KEPT.get(php).borrow_mut();
    kept.push(value);
    kept.len()
}
