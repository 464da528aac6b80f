//! Ways to run out of memory, and strings that are not in the request's memory.

use howdah::prelude::*;
use howdah::{HeldVec, literal};

struct Witness;

impl Drop for Witness {
    fn drop(&mut self) {
        println!("dropped");
    }
}

/// Takes far more than 8 MB.
#[php_function]
fn v_exhaust<'r>(php: Php<'r>, how: &str) -> Result<Value<'r>> {
    let _witness = Witness;
    match how {
        "strings" => vec!["x".repeat(1000); 50_000].into_php(php),
        "lists" => vec![[1; 8]; 200_000].into_php(php),
        "one string" => "x".repeat(50 << 20).into_php(php),
        "one list" => {
            HeldVec::default().resize(php, 1 << 30);
            ().into_php(php)
        }
        _ => {
            let mut table = Array::with_capacity(php, 1 << 20);
            table.insert("key", 1)?;
            Ok(table.into())
        }
    }
}

/// Puts a string that outlives the request in values, and drops all but one.
#[php_function]
fn v_persistent(php: Php<'_>) -> Result<Value<'_>> {
    let text = literal!("persistent");
    drop(Array::list(php, [text, text])?);
    drop(text.into_php(php)?);
    text.into_php(php)
}
