use howdah::prelude::*;

#[php_class]
struct Generic<T>(T);

#[php_impl]
impl<T> Generic<T> {}

#[php_class]
struct Borrowing<'r> {
    text: Str<'r>,
}

#[php_class]
struct Tuple(#[php_prop] Prop<i64>);

#[php_class]
struct SameName {
    #[php_prop]
    size: Prop<i64>,
    #[php_prop(name = "size")]
    other: Prop<i64>,
}

#[php_interface]
trait GenericInterface<T> {}

#[php_interface]
trait Unfit {
    type Item;
    const NO_VALUE: i64;
    #[php_const(private)]
    const HIDDEN: i64 = 1;

    fn with_body(&self) {}
    #[php_method(protected, final)]
    fn restricted(&self);
    fn unnamed(&self) -> impl Iterator<Item = i64>;
}

#[php_class]
struct Thing;

#[php_impl]
impl Iterator for Thing {
    type Item = i64;

    fn next(&mut self) -> Option<i64> {
        None
    }
}

fn main() {}
