use howdah::prelude::*;

#[php_class(final)]
struct Sealed;

#[php_class(extends = Sealed)]
struct Child;

#[php_interface]
trait Shape {
    fn sides(&self) -> i64;
}

#[php_class(implements = Shape)]
struct Blob;

#[php_function]
fn not_a_method(_this: This<'_, Sealed>) {}

fn main() {}
