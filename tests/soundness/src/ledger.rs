//! Process-wide records, which show from a later request whether each destructor ran exactly once.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};

use howdah::prelude::*;

static NEXT_ID: AtomicI64 = AtomicI64::new(0);
static ALIVE: Mutex<BTreeSet<i64>> = Mutex::new(BTreeSet::new());
static DROPPED_TWICE: AtomicI64 = AtomicI64::new(0);
static NEXT_CASE: AtomicI64 = AtomicI64::new(0);

pub struct Guard(i64);

impl Default for Guard {
    fn default() -> Self {
        let id = NEXT_ID.fetch_add(1, SeqCst);
        ALIVE.lock().unwrap().insert(id);
        Self(id)
    }
}

impl Clone for Guard {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if !ALIVE.lock().unwrap().remove(&self.0) {
            DROPPED_TWICE.fetch_add(1, SeqCst);
        }
    }
}

/// How many guards have not been dropped, and how many were dropped again.
#[php_function]
fn sn_ledger() -> (usize, i64) {
    (ALIVE.lock().unwrap().len(), DROPPED_TWICE.load(SeqCst))
}

/// 0, 1, 2 and so on, across requests.
#[php_function]
fn sn_next_case() -> i64 {
    NEXT_CASE.fetch_add(1, SeqCst)
}
