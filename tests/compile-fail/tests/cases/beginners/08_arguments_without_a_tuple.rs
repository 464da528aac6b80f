use howdah::prelude::*;

#[php_function]
fn apply(callback: Callable<'_>, text: &str) -> Result<i64> {
    callback.call(text)
}

fn main() {}
