use howdah::prelude::*;

#[php_class]
struct Thing {
    #[php_prop(protected, static)]
    count: i64,
}

#[php_impl]
impl Thing {
    #[php_method(ctor)]
    fn new() -> i64 {
        0
    }
}

fn main() {}
