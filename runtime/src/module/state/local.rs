//! State that stays on one of PHP's threads.

use std::any::Any;
use std::cell::UnsafeCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{mem, ptr};

use crate::engine::Request;
use crate::engine::local::Local;
use crate::module::hooks::{self, HooksDef};

/// One thread's values of one lifetime. No borrow of it lasts over an author's code.
struct Table {
    /// By the index of their `static`. Null where there is none.
    values: Vec<*const ()>,
    /// The same values, oldest first.
    owners: Vec<Rc<dyn Any>>,
}

type Tables = Local<UnsafeCell<Table>>;

impl Table {
    const EMPTY: Self = Self { values: Vec::new(), owners: Vec::new() };
}

crate::__php_local!(static OF_REQUEST: UnsafeCell<Table> = UnsafeCell::new(Table::EMPTY));
crate::__php_local!(static OF_THREAD: UnsafeCell<Table> = UnsafeCell::new(Table::EMPTY));

static AT_REQUEST_END: HooksDef = HooksDef { after_request: Some(|| clear(&OF_REQUEST)), ..HooksDef::none() };
static AT_THREAD_END: HooksDef = HooksDef { thread_end: Some(|| clear(&OF_THREAD)), ..HooksDef::none() };

#[inline]
fn clear(tables: &'static Tables) {
    // SAFETY: hooks run on PHP's threads, and these when no request is left to borrow a value.
    let table = unsafe { mem::replace(&mut *tables.get().get(), Table::EMPTY) };
    table.owners.into_iter().rev().for_each(|value| hooks::shielded(|| drop(value)));
}

/// A place in each thread's table.
struct Key<T> {
    make: fn() -> T,
    /// `usize::MAX` until the first use.
    index: AtomicUsize,
}

impl<T: 'static> Key<T> {
    const fn new(make: fn() -> T) -> Self {
        Self { make, index: AtomicUsize::new(usize::MAX) }
    }

    #[inline(always)]
    fn existing<'r>(&self, tables: &'static Tables, _: Request<'r>) -> Option<&'r T> {
        // SAFETY: the token proves that this is PHP's thread. Only this key puts a value at its index, and
        // values go only after the request.
        unsafe {
            let table = &*tables.get().get();
            table.values.get(self.index.load(Relaxed))?.cast::<T>().as_ref()
        }
    }

    #[cold]
    fn create<'r>(&self, tables: &'static Tables, hooks: &'static HooksDef, request: Request<'r>) -> &'r T {
        static KEYS: AtomicUsize = AtomicUsize::new(0);
        hooks.arm();
        if self.index.load(Relaxed) == usize::MAX {
            let _ = self.index.compare_exchange(usize::MAX, KEYS.fetch_add(1, Relaxed), Relaxed, Relaxed);
        }
        let (index, value) = (self.index.load(Relaxed), Rc::new((self.make)()));
        // `make` may have run PHP code, and that this function.
        self.existing(tables, request).unwrap_or_else(|| {
            // SAFETY: as in `existing`.
            unsafe {
                let (table, address) = (&mut *tables.get().get(), Rc::as_ptr(&value));
                table.values.resize(table.values.len().max(index + 1), ptr::null());
                table.values[index] = address.cast();
                table.owners.push(value);
                &*address
            }
        })
    }
}

macro_rules! state {
    ($(#[$doc:meta])* $name:ident, $tables:ident, $hooks:ident) => {
        $(#[$doc])*
        pub struct $name<T>(Key<T>);

        impl<T: 'static> $name<T> {
            /// State that `make` makes.
            pub const fn new(make: fn() -> T) -> Self {
                Self(Key::new(make))
            }

            /// The value, which is made now if need be.
            #[inline]
            pub fn get<'r>(&'static self, request: impl Into<Request<'r>>) -> &'r T {
                let request = request.into();
                self.existing(request).unwrap_or_else(|| self.0.create(&$tables, &$hooks, request))
            }

            /// The value, if it has been made.
            #[inline]
            pub fn existing<'r>(&'static self, request: impl Into<Request<'r>>) -> Option<&'r T> {
                self.0.existing(&$tables, request.into())
            }
        }
    };
}

state! {
    /// A value for each request. It is made on first use, and dropped when the request has ended, however it did.
    ///
    /// ```no_run
    /// use std::cell::Cell;
    /// use howdah::PerRequest;
    /// use howdah::prelude::*;
    ///
    /// static LAST_ID: PerRequest<Cell<i64>> = PerRequest::new(Cell::default);
    ///
    /// #[php_function]
    /// fn next_id(php: Php<'_>) -> i64 {
    ///     let last = LAST_ID.get(php);
    ///     last.set(last.get() + 1);
    ///     last.get()
    /// }
    /// ```
    PerRequest, OF_REQUEST, AT_REQUEST_END
}

state! {
    /// A value for each of PHP's threads, such as a cache that needs no lock. It is made on first use, lasts over
    /// requests, and is dropped when the thread leaves PHP or shuts the module down.
    ///
    /// Unlike a `thread_local!` with a destructor, it lets PHP unload the library, and starts anew after a restart.
    PerThread, OF_THREAD, AT_THREAD_END
}
