use howdah::prelude::*;

struct Counter(i64);

#[php_impl]
impl Counter {
    fn total(&self) -> i64 {
        self.0
    }
}

fn main() {}
