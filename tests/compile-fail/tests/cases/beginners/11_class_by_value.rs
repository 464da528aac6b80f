use howdah::prelude::*;

#[php_class]
struct Point;

#[php_function]
fn draw(_point: Point) {}

fn main() {}
