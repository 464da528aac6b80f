//! An empty observer and INI reads, for the suite in `bench/hooks`.

#![forbid(unsafe_code)]

use howdah::Request;
use howdah::compiler::{CallEnd, Frame, Function, Observer};
use howdah::prelude::*;

#[php_module]
struct Hookbench;

#[php_ini]
struct Settings {
    #[php(default = 100)]
    limit: i64,
    #[php(default = "plain")]
    label: String,
}

#[php_function]
fn hb_limit(php: Php<'_>) -> i64 {
    Settings::get(php).limit
}

#[php_function]
fn hb_label_length(php: Php<'_>) -> usize {
    Settings::get(php).label.len()
}

#[php_hooks]
impl Observer for Hookbench {
    fn observes(_: Request<'_>, function: Function<'_>) -> bool {
        function.name().is_some_and(|name| name.starts_with(b"seen"))
    }

    fn begin(_: Frame<'_>) {}

    fn end(_: Frame<'_>, _: CallEnd) {}
}
