use howdah::prelude::*;

#[php_function]
fn identity(this: i64) -> i64 {
    this
}

fn main() {}
