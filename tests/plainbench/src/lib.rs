//! The API of `bench/plain`: the signatures that an author writes first.

#![forbid(unsafe_code)]
use std::collections::HashMap;
use std::hint::black_box;

use howdah::Serde;
use howdah::prelude::*;

#[php_module]
struct Plainbench;

#[derive(FromPhp, IntoPhp, serde::Serialize, serde::Deserialize)]
struct Item {
    id: i64,
    name: String,
    price: f64,
}

#[php_function]
fn pb_length(text: String) -> i64 {
    black_box(text).len() as i64
}

#[php_function]
fn pb_shout(mut text: String) -> String {
    text.make_ascii_uppercase();
    text
}

#[php_function]
fn pb_sum(numbers: Vec<i64>) -> i64 {
    black_box(numbers).into_iter().fold(0, i64::wrapping_add)
}

#[php_function]
fn pb_range(count: i64) -> Vec<i64> {
    (0..count).collect()
}

#[php_function]
fn pb_reverse(mut words: Vec<String>) -> Vec<String> {
    words.reverse();
    words
}

#[php_function]
fn pb_total(counts: HashMap<String, i64>) -> i64 {
    counts.values().sum()
}

#[php_function]
fn pb_same_map(counts: HashMap<String, i64>) -> HashMap<String, i64> {
    counts
}

#[php_function]
fn pb_price(item: Item) -> f64 {
    black_box(item).price
}

#[php_function]
fn pb_item(id: i64) -> Item {
    black_box(Item { id, name: "item".into(), price: 2.5 })
}

#[php_function]
fn pb_same_items(items: Vec<Item>) -> Vec<Item> {
    items
}

#[php_function]
fn pb_serde_price(item: Serde<Item>) -> f64 {
    pb_price(item.0)
}

#[php_function]
fn pb_serde_item(id: i64) -> Serde<Item> {
    Serde(pb_item(id))
}
