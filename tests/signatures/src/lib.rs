//! Exports each kind of parameter and error, so that PHP scripts can check them.

#![forbid(unsafe_code)]
use howdah::prelude::*;

mod declarations;
mod defaults;
mod diagnostics;
mod exceptions;
mod foreign;
mod order;
mod references;
mod unions;
mod variadics;

#[php_module]
struct Signatures;
