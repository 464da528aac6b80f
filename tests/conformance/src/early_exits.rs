//! Panics and bailouts, with destructors that say when they run.

use std::cell::RefCell;

use howdah::prelude::*;

thread_local!(static DROPPED: RefCell<String> = const { RefCell::new(String::new()) });

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|log| log.push_str(self.0));
    }
}

#[php_function]
fn dropped_so_far() -> String {
    DROPPED.take()
}

#[php_function]
fn call_between_guards(f: Callable<'_>) -> Result<()> {
    let _outer = Noisy("outer ");
    let _inner = Noisy("inner ");
    f.call(())
}

#[php_function]
fn index_past_the_end(index: usize) -> i64 {
    let _guard = Noisy("guard ");
    [1, 2, 3][index]
}

#[php_function]
fn panic_with_a_number() {
    std::panic::panic_any(7);
}
