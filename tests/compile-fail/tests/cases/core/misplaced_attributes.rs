use howdah::prelude::*;

#[php_function]
struct NotAFunction;

#[php_class]
fn not_a_struct() {}

#[php_impl]
trait NotAnImpl {}

#[php_interface]
struct NotATrait;

#[php_const]
static NOT_A_CONST: i64 = 1;

#[php_module]
struct Module {
    field: i64,
}

#[php_prop]
fn not_a_field() {}

#[php_class]
struct Thing {
    #[php(prop)]
    size: i64,
}

impl Thing {
    #[php_method(ctor)]
    fn new() -> Self {
        Self { size: 0 }
    }
}

#[php_impl]
impl Thing {
    #[php_function]
    fn first(&self) {}

    #[php_prop]
    const SECOND: i64 = 2;
}

fn main() {
    not_a_struct();
    let _ = (NotAFunction, NotATrait, NOT_A_CONST, Thing::new());
}
