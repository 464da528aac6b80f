use howdah::prelude::*;

#[php_class]
struct Counter;

impl Counter {
    #[php_method(ctor)]
    fn new() -> Self {
        Self
    }
}

fn main() {}
