//! The macros in a module with no prelude, where the usual names mean something else.

#![no_implicit_prelude]
#![allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]

struct Option;
struct Result;
struct Some;
struct None;
struct Ok;
struct Err;
struct Default;
struct Value;
struct bool;
struct str;
mod core {}
mod std {}
mod howdah {}
const call: u8 = 1;
const this: u8 = 2;
const result: u8 = 3;
const php: u8 = 4;
macro_rules! concat {
    () => {};
}
macro_rules! line {
    () => {};
}

#[::howdah::php_const]
const HYGIENE_VALUE: u8 = call + this + result + php;

#[::howdah::php_function]
fn hygiene_body(#[php(default = result)] count: i64) -> i64 {
    count
}

#[::howdah::php_interface]
trait HygieneShape {
    const VALUE: i64 = 1;

    fn sides(&self) -> i64;
}

#[::howdah::php_class(implements = HygieneShape)]
struct HygieneSquare {
    #[php_prop(default = "square")]
    name: ::howdah::Prop<::std::string::String>,
    #[php_prop(static, default = None)]
    made: ::howdah::Prop<::core::option::Option<i64>>,
    sides: i64,
}

#[::howdah::php_impl]
impl HygieneSquare {
    #[php_method(ctor)]
    fn new() -> Self {
        Self { name: ::core::default::Default::default(), sides: 4 }
    }
}

#[::howdah::php_impl]
impl HygieneShape for HygieneSquare {
    fn sides(&self) -> i64 {
        self.sides
    }
}

macro_rules! exported_by_a_macro {
    ($name:ident, $ty:ty, $default:expr, $php_name:literal) => {
        #[::howdah::php_function(name = $php_name)]
        fn $name(#[php(default = $default)] value: $ty) -> $ty {
            value
        }
    };
}

exported_by_a_macro!(from_macro, i64, 5_000_000_000, "hygiene_from_macro");
