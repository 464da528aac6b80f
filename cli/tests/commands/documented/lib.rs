use std::collections::BTreeMap;

use howdah::prelude::*;

#[php_module]
struct Module;

/// Ends a comment: */ die("code"); /* and a script: ?> <?php
///
///     Indented, with a NUL and a carriage return below. Ünïcödé …
#[doc = " a\0b\rc *"]
#[php_function]
fn hostile(#[php(default = "it's \"*/\" $x \\\n")] text: &str) -> String {
    text.into()
}

/**
 * A block comment.
 */
#[php_function]
fn sum(numbers: Vec<i64>, names: Option<BTreeMap<String, Vec<f64>>>) -> (i64, Option<String>) {
    (numbers.iter().sum(), names.map(|_| String::new()))
}

/// @param non-empty-list<int> $numbers At least one
#[php_function]
fn first(numbers: Vec<i64>, rest: Iterable<'_, String>) -> Vec<i64> {
    drop(rest);
    numbers
}

#[derive(FromPhp, IntoPhp)]
struct Node {
    id: i64,
    #[php(name = "it's */ odd")]
    label: Option<String>,
    children: Vec<Node>,
}

#[php_function(namespace = "Documented\\Trees")]
fn copy(node: Node) -> Node {
    node
}

#[deprecated(since = "1.2", note = "use sum()")]
#[php_function]
fn old() {}

/// The most.
#[php_const(namespace = "Documented")]
const MOST: i64 = i64::MAX;

/// A suit.
#[php_enum(namespace = "Documented")]
enum Suit {
    /// The red one.
    Hearts,
}

/// A hand of cards.
#[php_class(namespace = "Documented")]
struct Hand {
    /// What it holds.
    #[php_prop]
    ranks: Prop<Vec<i64>>,
}

#[php_impl]
impl Hand {
    /// Cards in a hand.
    const SIZE: i64 = 5;

    /// Deals some.
    fn deal(#[php(default = Suit::Hearts)] trump: Suit) -> Vec<Suit> {
        vec![trump]
    }
}
