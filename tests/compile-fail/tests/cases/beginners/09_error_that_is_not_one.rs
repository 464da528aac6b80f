use howdah::prelude::*;

enum Failure {
    Empty,
}

#[php_function]
fn check(text: &str) -> Result<(), Failure> {
    if text.is_empty() { Err(Failure::Empty) } else { Ok(()) }
}

fn main() {}
