//! The `serde` feature.

use std::collections::BTreeMap;

use howdah::prelude::*;
use howdah::{Serde, to_value};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Invoice<'a> {
    customer: &'a str,
    lines: Vec<Line>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scan: Option<Bytes>,
    #[serde(default)]
    by_year: BTreeMap<u16, (char, bool)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    price: f64,
    count: u8,
}

#[derive(Serialize, Deserialize)]
enum Event {
    Quit,
    Key(char),
    Move(i32, i32),
    Resize { width: u32 },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Text {
        body: String,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    },
}

#[derive(Serialize, Deserialize)]
struct Nest(Vec<Nest>);

#[derive(Serialize, Deserialize)]
struct Chain {
    next: Option<Box<Chain>>,
}

identities! {
    s_invoice: Serde<Invoice<'_>>;
    s_events: Serde<Vec<Event>>;
    s_tagged: Serde<Tagged>;
    s_map: Serde<BTreeMap<String, i64>>;
    s_nest: Serde<Nest>;
    s_chain: Serde<Chain>;
}

#[php_function]
fn s_value<'r>(value: &Value<'r>) -> Result<Value<'r>> {
    to_value(value.php(), value)
}

#[php_function]
fn s_make_nest(depth: u32) -> Serde<Nest> {
    Serde((1..depth).fold(Nest(Vec::new()), |nest, _| Nest(vec![nest])))
}

#[php_function]
fn s_key_twice() -> Serde<Tagged> {
    Serde(Tagged::Text { body: "text".into(), rest: [("body".into(), 1)].into() })
}

#[php_function]
fn s_bool_keys() -> Serde<BTreeMap<bool, i64>> {
    Serde([(true, 1)].into())
}
