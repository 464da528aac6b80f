//! Passes every type in and out, so that PHP scripts can check the conversions.

#![forbid(unsafe_code)]
use howdah::prelude::*;

/// Exports a function for each type, which converts its argument to that type and back.
macro_rules! identities {
    ($($name:ident: $ty:ty;)*) => {$(
        #[php_function]
        fn $name(value: $ty) -> $ty {
            value
        }
    )*};
}

mod derived;
mod handles;
mod memory;
mod serialized;
mod standard;

#[php_module]
struct Values;
