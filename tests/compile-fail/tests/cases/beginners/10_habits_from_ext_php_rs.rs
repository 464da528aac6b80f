use howdah::prelude::*;

#[php_module]
fn get_module() {}

#[php_function]
#[php(defaults(times = 1))]
fn repeat(times: i64) -> i64 {
    times
}

#[php_class]
#[php(name = "Shop\\Cart")]
struct Cart {
    #[php(prop)]
    size: i64,
}

#[php_impl]
impl Cart {
    fn __construct(size: i64) -> Self {
        Self { size }
    }
}

fn main() {}
