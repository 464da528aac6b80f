//! The API of `bench/calls`, written with Howdah's public safe API.

#![forbid(unsafe_code)]
use howdah::prelude::*;

#[php_module]
struct Callbench;

#[php_function]
fn cb_noop() {}

#[php_function]
fn cb_add(a: i64, b: i64) -> i64 {
    a.wrapping_add(b)
}

#[php_function]
fn cb_five(a: i64, b: f64, c: bool, d: &str, e: Option<i64>) -> f64 {
    a as f64 + b + f64::from(c) + d.len() as f64 + e.unwrap_or(0) as f64
}

#[php_function]
fn cb_len(text: &str) -> usize {
    text.len()
}

#[php_function]
fn cb_greet<'r>(php: Php<'r>, name: &[u8]) -> Str<'r> {
    Str::concat(php, [b"Hello, ", name, b"!"])
}

#[php_function]
fn cb_sum(numbers: &Array<'_>) -> Result<i64> {
    numbers.values_as::<i64>().try_fold(0i64, |sum, number| Ok(sum.wrapping_add(number?)))
}

#[php_function]
fn cb_range(count: i64) -> impl Iterator<Item = i64> {
    0..count
}

#[derive(IntoPhp)]
struct Record {
    id: i64,
    name: Literal,
    score: f64,
    active: bool,
}

#[php_function]
fn cb_record(id: i64) -> Record {
    Record { id, name: literal!("item"), score: id as f64 / 2.0, active: true }
}

#[derive(FromPhp)]
struct Position {
    x: i64,
    y: i64,
    z: i64,
}

#[php_function]
fn cb_pick(row: Position) -> i64 {
    row.x.wrapping_add(row.y).wrapping_add(row.z)
}

#[php_function]
fn cb_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let space = memchr::memchr(b' ', text);
        rest = space.map(|space| &text[space + 1..]);
        Some(&text[..space.unwrap_or(text.len())])
    })
}

#[php_function]
fn cb_map<'r>(php: Php<'r>, f: Callable<'r>, items: &Array<'r>) -> Result<Array<'r>> {
    Array::list(php, items.values().map(|item| f.call::<Value>((item,))))
}

#[php_function]
fn cb_send(target: &Object<'_>, count: i64) -> Result<i64> {
    (0..count).try_fold(0i64, |sum, i| Ok(sum.wrapping_add(target.send(selector!("step"), (i,))?)))
}

#[php_function]
fn cb_fail() -> Result<()> {
    Err(Error::msg("failed"))
}

#[php_class]
struct CbCounter {
    count: i64,
}

#[php_impl]
impl CbCounter {
    #[php_method(ctor)]
    fn new(start: i64) -> Self {
        Self { count: start }
    }

    fn next(&mut self) -> i64 {
        self.count += 1;
        self.count
    }
}

#[php_class]
struct CbPoint {
    #[php_prop(default = 0)]
    x: Prop<i64>,
    #[php_prop(static, default = 0)]
    moves: Prop<i64>,
}

#[php_impl]
impl CbPoint {
    fn bump(&self) -> Result<i64> {
        let x = self.x.get()? + 1;
        self.x.set(x)?;
        Ok(x)
    }

    fn tally(php: Php<'_>) -> Result<i64> {
        let moves = Self::moves(php).get()? + 1;
        Self::moves(php).set(moves)?;
        Ok(moves)
    }
}
