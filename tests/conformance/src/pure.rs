//! Functions that claim to be pure, and count their calls all the same.

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};

use howdah::prelude::*;

static CALLS: AtomicI64 = AtomicI64::new(0);

#[php_function]
fn pure_calls() -> i64 {
    CALLS.swap(0, SeqCst)
}

#[php_function(pure)]
fn pure_halves(number: u8) -> Result<(u8, String)> {
    CALLS.fetch_add(1, SeqCst);
    assert!(number != 13, "unlucky");
    if number.is_multiple_of(2) {
        Ok((number / 2, format!("half of {number}")))
    } else {
        Err(Error::msg("odd"))
    }
}

#[php_class]
struct PureThing;

#[php_function(pure)]
fn pure_objects() -> Vec<PureThing> {
    CALLS.fetch_add(1, SeqCst);
    vec![PureThing]
}

#[php_function(pure)]
fn pure_but_chatty(php: Php<'_>) -> bool {
    CALLS.fetch_add(1, SeqCst);
    php.echo("chatty ").is_ok()
}
