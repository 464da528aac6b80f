#![allow(dead_code)]
use howdah::prelude::*;

#[php_class]
struct Gauge {
    #[php_prop(virtual, default = 1)]
    level: i64,
    #[php_prop(virtual, static)]
    count: i64,
}

#[php_impl]
impl Gauge {
    #[php_method(getter)]
    fn changes(&mut self) -> i64 {
        1
    }

    #[php_method(setter)]
    fn set_nothing(&mut self) {}

    #[php_method(getter, setter)]
    fn both(&self) {}

    #[php_method(getter)]
    fn size(&self) -> i64 {
        1
    }

    #[php_method(getter)]
    fn get_size(&self) -> i64 {
        1
    }

    #[php_method(setter)]
    fn set_size(&mut self, size: i64) -> i64 {
        size
    }
}

fn main() {}
