use howdah::prelude::*;

#[php_module(nam = "x")]
struct Module;

#[php_function(rename = "other")]
fn renamed(#[php(defualt = 1)] _count: i64) {}

#[php_function(colour)]
fn unheard_of() {}

#[php_class(ctor, private)]
struct Thing {
    #[php_prop(protcted, final)]
    size: Prop<i64>,
}

#[php_impl(prefix = "x")]
impl Thing {
    #[php_method(static, vis = "private", namespace = "App")]
    fn make() {}

    #[php_method(default = 1, extends = Thing)]
    fn other() {}
}

// The items are still there, so none of this adds an error.
fn main() {
    renamed(1);
    unheard_of();
    Thing::make();
}
