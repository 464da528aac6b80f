use howdah::prelude::*;

#[php_function("positional")]
fn positional() {}

#[php_function(name = unquoted, namespace)]
fn unquoted() {}

#[php_function(name = "first", name = "second")]
fn twice() {}

#[php_function(name = "9 lives")]
fn invalid(#[php(name = "$count")] _count: i64) {}

#[php_function(name = "App\\run", namespace = "App")]
fn two_namespaces() {}

#[php_function]
fn contradictory(#[php(default = 1, required)] _count: i64, #[php = "x"] _other: Option<i64>) {}

#[php_class(final = true, extends = 1 + 1)]
struct Thing {
    #[php_prop(public, private)]
    size: Prop<i64>,
}

#[php_class]
struct Mixed;

fn main() {}
