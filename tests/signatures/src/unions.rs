//! Each function has the parameters of the built-in it is named after, and returns the union that it was given.

use howdah::prelude::*;

#[derive(FromPhp, IntoPhp)]
enum Number {
    Int(i64),
    Float(f64),
}

#[derive(FromPhp, IntoPhp)]
enum IntOrString {
    Int(i64),
    Text(String),
}

#[derive(FromPhp, IntoPhp)]
enum ArrayOrString {
    Array(HeldArray),
    Text(String),
}

#[derive(FromPhp, IntoPhp)]
enum ArrayOrInt {
    Array(HeldArray),
    Int(i64),
}

#[derive(FromPhp, IntoPhp)]
enum NumberOrString {
    Int(i64),
    Float(f64),
    Text(String),
}

#[php_function]
fn sig_abs(num: Number) -> Number {
    num
}

#[php_function]
fn sig_array_column(
    _array: &Array<'_>,
    #[php(required)] column_key: Option<IntOrString>,
) -> Option<IntOrString> {
    column_key
}

#[php_function]
fn sig_str_replace(search: ArrayOrString, _replace: &str, _subject: &str) -> ArrayOrString {
    search
}

#[php_function]
fn sig_substr_replace(_string: &str, _replace: &str, offset: ArrayOrInt) -> ArrayOrInt {
    offset
}

#[php_function]
fn sig_range(start: NumberOrString, _end: &Value<'_>) -> NumberOrString {
    start
}
