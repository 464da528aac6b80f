use howdah::prelude::*;

struct Point {
    x: f64,
}

#[php_function]
fn length(point: Point) -> f64 {
    point.x
}

#[php_function]
fn origin() -> Point {
    Point { x: 0.0 }
}

fn main() {}
