use howdah::prelude::*;

#[php_function]
fn borrowed(_count: &mut i64) {}

#[php_function]
fn defaulted(#[php(default = 1)] _count: Ref<'_, i64>) {}

#[php_function]
fn not_an_error() -> Result<i64, i64> {
    Err(1)
}

#[derive(Debug, Throws)]
struct NotAnError;

fn main() {}
