use howdah::prelude::*;

#[php_function(tentative)]
fn free() {}

#[php_class(code = 1)]
struct Plain;

#[php_impl]
impl Plain {
    #[php_method(ctor, untyped)]
    fn new() -> Self {
        Self
    }

    #[php_method(tentative, untyped)]
    fn both(&self) {}
}

#[derive(Throws)]
enum Generic<T> {
    Only(T),
}

#[derive(Throws)]
#[php(clas = Plain)]
enum Unnamed {
    Only(#[php(prop)] i64),
}

#[derive(Throws)]
union Neither {
    number: i64,
}

fn main() {}
