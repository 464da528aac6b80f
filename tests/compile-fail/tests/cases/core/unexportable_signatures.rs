use howdah::prelude::*;

#[php_function]
unsafe fn dangerous() {}

#[php_function]
fn generic<T>(_value: T) {}

#[php_function]
fn same_name(_a: i64, #[php(name = "a")] _b: i64) {}

#[php_class]
struct Thing;

#[php_impl]
impl Thing {
    fn consume(self) {}

    #[php_method(ctor)]
    fn new(&self) -> Self {
        Self
    }

    #[php_method(ctor, name = "create")]
    fn create() -> Self {
        Self
    }

    fn __construct() {}

    fn get_size(&self) {}

    #[php_method(name = "GETSIZE")]
    fn shouting(&self) {}

    #[php_const(private, final)]
    const SEALED: i64 = 1;
}

fn main() {}
