use howdah::prelude::*;

#[php_function]
fn wrong_type(#[php(default = "many")] _count: i64) {}

#[php_function]
fn before_required(#[php(default = 1)] _first: i64, _second: i64) {}

#[php_class]
struct Thing {
    #[php_prop(default = None)]
    size: Prop<i64>,
}

fn main() {}
