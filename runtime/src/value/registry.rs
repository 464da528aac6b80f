//! The values that Rust keeps beyond one call.
//!
//! They stand in a table of the thread, and Rust keeps only tickets. The table is emptied when the request
//! ends, so nothing leaks, and a ticket from another request or thread matches no entry.

use std::cell::RefCell;
use std::mem::{self, ManuallyDrop};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cascade;
use super::{Value, garbage, held_vec};
use crate::engine::Php;

/// Names an entry. No two tickets in the life of the process are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ticket {
    serial: u64,
    index: u32,
}

struct Entry {
    /// Zero while the entry is vacant.
    serial: u64,
    value: Option<ManuallyDrop<Value<'static>>>,
}

struct Table {
    entries: Vec<Entry>,
    vacant: Vec<u32>,
    last_serial: u64,
}

/// Threads take serial numbers in blocks of this many.
const BLOCK: u64 = 1 << 16;
static NEXT_BLOCK: AtomicU64 = AtomicU64::new(BLOCK);

thread_local! {
    // With no destructor, so that it works during the thread's exit and does not pin the library.
    static TABLE: ManuallyDrop<RefCell<Table>> = const {
        ManuallyDrop::new(RefCell::new(Table { entries: Vec::new(), vacant: Vec::new(), last_serial: BLOCK - 1 }))
    };
}

/// `access` must release no value: that could run code which uses the table.
#[inline]
fn with_table<R>(access: impl FnOnce(&mut Table) -> R) -> R {
    TABLE.with(|table| access(&mut table.borrow_mut()))
}

impl Ticket {
    /// Keeps `value` until it is taken back or the request ends.
    pub(crate) fn issue(value: Value<'_>) -> Self {
        // SAFETY: the value leaves the table only during its own request.
        let value = Some(ManuallyDrop::new(unsafe { mem::transmute::<Value<'_>, Value<'static>>(value) }));
        with_table(|table| {
            let next = table.last_serial + 1;
            let serial = if next % BLOCK == 0 { NEXT_BLOCK.fetch_add(BLOCK, Relaxed) } else { next };
            table.last_serial = serial;
            let index = table.vacant.pop().unwrap_or_else(|| {
                table.entries.push(Entry { serial: 0, value: None });
                u32::try_from(table.entries.len() - 1).expect("too many held values")
            });
            table.entries[index as usize] = Entry { serial, value };
            Self { serial, index }
        })
    }

    /// Looks at the value, if the ticket is still good. `look` runs no PHP code and drops no value.
    #[inline]
    pub(crate) fn peek<R>(self, look: impl for<'r> FnOnce(&Value<'r>) -> R) -> Option<R> {
        with_table(|table| Some(look(self.entry(table)?.value.as_ref()?)))
    }

    /// Another handle to the value, if the ticket is still good.
    #[inline]
    pub(crate) fn get(self, _: Php<'_>) -> Option<Value<'_>> {
        with_table(|table| Some(Value::clone(self.entry(table)?.value.as_ref()?)))
    }

    /// A second ticket for the same value, or a stale one if this is.
    pub(crate) fn duplicate(self) -> Self {
        // SAFETY: there is an entry only while its request runs on this thread.
        self.get(unsafe { Php::assume() }).map_or(self, Self::issue)
    }

    /// Takes the value back, if the ticket is still good.
    #[inline]
    pub(crate) fn redeem(self, _: Php<'_>) -> Option<Value<'_>> {
        with_table(|table| {
            let value = mem::replace(self.entry(table)?, Entry { serial: 0, value: None }).value;
            table.vacant.push(self.index);
            value.map(ManuallyDrop::into_inner)
        })
    }

    /// Releases the value, if the ticket is still good.
    #[inline]
    pub(crate) fn cancel(self) {
        // SAFETY: there is an entry only while its request runs on this thread.
        self.redeem(unsafe { Php::assume() }).into_iter().for_each(cascade::release);
    }

    #[inline]
    fn entry(self, table: &mut Table) -> Option<&mut Entry> {
        table.entries.get_mut(self.index as usize).filter(|entry| entry.serial == self.serial)
    }
}

/// Whether no value is kept.
pub(crate) fn is_empty() -> bool {
    with_table(|table| table.entries.len() == table.vacant.len()) && !held_vec::any_in_use()
}

/// Makes every ticket stale and releases the values.
pub(crate) fn release_all(_: Php<'_>) {
    take_entries()
        .into_iter()
        .filter_map(|entry| entry.value)
        .for_each(|value| drop(ManuallyDrop::into_inner(value)));
    held_vec::detach_all().for_each(|elements| drop(ManuallyDrop::into_inner(elements)));
}

/// Makes every ticket stale without touching the values, whose heap may be gone.
pub(crate) fn forget_all() {
    cascade::reset();
    garbage::reset();
    take_entries();
    held_vec::detach_all().count();
}

fn take_entries() -> Vec<Entry> {
    with_table(|table| {
        table.vacant = Vec::new();
        mem::take(&mut table.entries)
    })
}
