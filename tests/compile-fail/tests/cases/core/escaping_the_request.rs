use std::cell::RefCell;

use howdah::prelude::*;

thread_local! {
    static TEXT: RefCell<Option<Str<'static>>> = const { RefCell::new(None) };
    static TOKEN: RefCell<Option<Php<'static>>> = const { RefCell::new(None) };
}

#[php_function]
fn into_a_thread_local(text: Str<'_>) {
    TEXT.set(Some(text));
}

#[php_function]
fn by_asking_for_static(php: Php<'static>) {
    TOKEN.set(Some(php));
}

#[php_function]
fn by_a_static_borrow(_text: &'static str) {}

fn out_of_with() -> Option<Array<'static>> {
    Php::with(|php| Array::new(php))
}

fn out_of_held(php: Php<'_>, held: HeldValue) -> Option<Value<'static>> {
    held.get(php)
}

#[php_class]
struct Keeper {
    object: Object<'static>,
}

#[php_impl]
impl Keeper {
    #[php_method(ctor)]
    fn new(object: Object<'static>) -> Self {
        Self { object }
    }
}

fn main() {}
