use howdah::prelude::*;

#[php_class]
struct Counter {
    total: i64,
}

#[php_impl]
impl Counter {
    fn new(total: i64) -> Self {
        Self { total }
    }
}

fn main() {}
