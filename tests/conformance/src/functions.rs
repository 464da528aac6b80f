//! Scalars, strings, `Option` and `Result`, and the names of functions.

use howdah::exceptions::RangeException;
use howdah::prelude::*;

#[php_function]
fn same_int(value: i64) -> i64 {
    value
}

#[php_function]
fn same_float(value: f64) -> f64 {
    value
}

#[php_function]
fn same_bool(value: bool) -> bool {
    value
}

#[php_function]
fn same_bytes(value: &[u8]) -> &[u8] {
    value
}

#[php_function]
fn same_text(value: String) -> String {
    value
}

#[php_function]
fn same_or_null(value: Option<i64>) -> Option<i64> {
    value
}

#[php_function]
fn parse_number(text: &str) -> Result<i64, std::num::ParseIntError> {
    text.parse()
}

#[php_function]
fn half_of_even(number: i64) -> Result<i64> {
    if number % 2 == 0 {
        Ok(number / 2)
    } else {
        Err(Error::new::<RangeException>(format!("{number} is odd")))
    }
}

#[php_function]
fn r#match(r#type: &str, _php: Php<'_>, #[php(name = "other", default = "!")] suffix: &str) -> String {
    format!("{type}{suffix}")
}

#[php_function(name = "renamed", namespace = "Core\\Names")]
fn has_another_name() {}
