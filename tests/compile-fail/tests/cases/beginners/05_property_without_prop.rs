use howdah::prelude::*;

#[php_class]
struct User {
    #[php_prop]
    name: String,
}

fn main() {}
