//! Constants.

use howdah::prelude::*;

#[php_const]
const CORE_INT: u16 = 7;
#[php_const]
const CORE_FLOAT: f64 = 0.5;
#[php_const]
const CORE_BOOL: bool = true;
#[php_const]
const CORE_NOTHING: Option<i64> = None;
#[php_const]
const CORE_LIST: [[&str; 2]; 1] = [["a", "b"]];
#[php_const(name = "TEXT", namespace = "Core\\Names")]
const HAS_ANOTHER_NAME: &str = "a\0b";
