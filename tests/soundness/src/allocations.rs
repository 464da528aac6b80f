//! Every way to allocate engine memory, with guards alive.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use howdah::StrBuf;
use howdah::prelude::*;

use crate::ledger::Guard;

#[php_class]
struct SnGuarded {
    #[php_prop]
    name: Prop<String>,
    _guard: Guard,
}

#[derive(IntoPhp)]
struct Record {
    id: usize,
    name: String,
    tags: Vec<String>,
}

fn text(size: usize) -> String {
    "x".repeat(size)
}

/// Makes a value of about `size` elements or bytes.
#[php_function]
fn sn_allocate<'r>(php: Php<'r>, kind: &str, size: usize) -> Result<Value<'r>> {
    let _guard = Guard::default();
    let guarded = |index: usize| (Guard::default(), text(index + 2)).1;
    match kind {
        "string" => Str::new(php, text(size * 8)).into_php(php),
        "buffer" => {
            let mut buffer = StrBuf::new(php);
            (0..size).for_each(|index| write!(buffer, "{index:40}").unwrap());
            buffer.finish().into_php(php)
        }
        "list" => Array::list(php, (0..size).filter(|_| true).map(guarded)).into_php(php),
        "map" => {
            (0..size).map(|index| (format!("k{index}"), index)).collect::<BTreeMap<_, _>>().into_php(php)
        }
        "record" => Record { id: size, name: text(size), tags: vec![text(9), text(90)] }.into_php(php),
        "object" => SnGuarded { name: text(size + 2).into(), _guard: Guard::default() }.into_php(php),
        "exception" => {
            Error::msg(text(size)).with_previous(Error::msg("cause")).into_object(php).into_php(php)
        }
        "serde" => howdah::to_value(php, &BTreeMap::from([(text(9), vec![text(size); 3])])),
        "date" => chrono::DateTime::from_timestamp(size as i64, 0).into_php(php),
        "closure" => {
            let guard = Guard::default();
            howdah::Closure::new(php, &[], move || (&guard, size).1).into_php(php)
        }
        "call" => php.call(selector!("str_repeat"), (text(9), size)),
        "copy on write" => {
            let original = Array::list(php, 0..size)?;
            let mut copy = original.clone();
            copy.insert("key", &original)?;
            copy.into_php(php)
        }
        // The array is used again after a bailout has interrupted its growth.
        "growth, caught" => {
            let mut array = Array::new(php);
            for index in 0..size * 4 {
                drop(catch_unwind(AssertUnwindSafe(|| array.push(index))));
            }
            array.into_php(php)
        }
        _ => panic!("no kind of allocation is named {kind}"),
    }
}
