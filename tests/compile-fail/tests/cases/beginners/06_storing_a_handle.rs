use howdah::prelude::*;

#[php_class]
struct Button<'r> {
    on_click: Callable<'r>,
}

fn main() {}
