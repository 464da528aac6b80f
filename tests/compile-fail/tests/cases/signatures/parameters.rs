use howdah::prelude::*;

#[php_function]
fn variadic_first(_rest: Variadic<i64>, _last: i64) {}

#[php_function]
fn variadic_of_tokens(_rest: Variadic<Php<'_>>) {}

#[php_function]
fn variadic_required(#[php(required)] _rest: Variadic<i64>) {}

#[php_function]
fn hidden_secret(#[php(sensitive)] _php: Php<'_>) {}

#[php_function]
fn too_large(#[php(default = 256)] _byte: u8) {}

#[php_function]
fn negative(#[php(default = Some(-1))] _count: Option<usize>) {}

fn main() {}
