use std::collections::BTreeMap;

use howdah::prelude::*;

#[php_function]
fn by_flag() -> BTreeMap<bool, i64> {
    BTreeMap::new()
}

fn main() {}
