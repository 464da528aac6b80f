use howdah::Selector;
use howdah::prelude::*;

const X: Selector = selector!("x");

#[php_function]
fn get_x<'r>(target: &Object<'r>) -> Result<Value<'r>> {
    target.get(X)
}

#[php_function]
fn get_int_x(target: &Object<'_>) -> Result<i64> {
    target.get(X)
}

#[php_function]
fn set_x<'r>(target: &Object<'r>, value: Value<'r>) -> Result<()> {
    target.set(X, value)
}

#[php_function]
fn isset_x(target: &Object<'_>) -> Result<bool> {
    target.isset(X)
}

#[php_function]
fn unset_x(target: &Object<'_>) -> Result<()> {
    target.unset(X)
}

#[php_function]
fn get_named<'r>(target: &Object<'r>, name: &Str<'r>) -> Result<Value<'r>> {
    target.get(name)
}

#[php_function]
fn get_static_x<'r>(php: Php<'r>, class: &str) -> Result<Value<'r>> {
    php.class(class)?.get(X)
}

#[php_function]
fn set_static_x<'r>(php: Php<'r>, class: &str, value: Value<'r>) -> Result<()> {
    php.class(class)?.set(X, value)
}

#[php_function]
fn class_constant_x<'r>(php: Php<'r>, class: &str) -> Result<Value<'r>> {
    php.class(class)?.constant(X)
}

#[php_function]
fn constant_x(php: Php<'_>) -> Result<Value<'_>> {
    php.constant(X)
}

#[php_function]
fn int_constant(php: Php<'_>, name: &str) -> Result<i64> {
    php.constant(name)
}
