//! A function whose early parameters refuse some values of their PHP type.

use howdah::prelude::*;

#[php_function]
fn sig_order(_php: Php<'_>, byte: u8, text: &str, count: i64, callback: Option<Callable<'_>>) -> String {
    format!("{byte} {text} {count} {}", callback.is_some())
}
