//! Has the Rust names of items in `hz`, with another layout and other behaviour.

use howdah::prelude::*;

#[php_class(namespace = "Namesake")]
struct HzList {
    label: String,
}

#[php_impl]
impl HzList {
    #[php_method(ctor)]
    fn new(n: i64) -> Self {
        Self { label: format!("namesake of {n}") }
    }

    fn sum(&self) -> &str {
        &self.label
    }
}

#[php_function(namespace = "Namesake")]
fn hz_u8(list: &HzList) -> usize {
    list.label.len()
}
