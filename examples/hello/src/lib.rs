#![forbid(unsafe_code)]
#[howdah::php_module]
struct Hello;

#[howdah::php_function]
fn hello_world() -> &'static str {
    "Hello, world!"
}
