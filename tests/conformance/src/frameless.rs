//! Functions that PHP 8.4 and later call with no frame.

use howdah::prelude::*;

#[php_function]
fn direct_none() -> i64 {
    7
}

/// Has the body of the next one, so a linker could merge the two.
#[php_function]
fn direct_first(number: u8) -> u8 {
    number
}

#[php_function]
fn direct_second(number: u8) -> u8 {
    number
}

#[php_function]
fn direct_optional(
    text: &str,
    #[php(default = 2)] times: usize,
    suffix: Option<&str>,
    last: Option<bool>,
) -> String {
    format!("{}{}{last:?}", text.repeat(times), suffix.unwrap_or("-"))
}

#[php_function]
fn direct_callback(text: &str, items: &Array<'_>, f: Callable<'_>) -> Result<String> {
    f.call::<()>(())?;
    Ok(format!("{text} {items:?}"))
}

#[php_function]
fn direct_warning(php: Php<'_>, number: f64) -> Result<f64> {
    php.warn("careful").map(|()| number)
}

#[php_function]
fn direct_secret(#[php(sensitive)] _password: &str) -> Result<()> {
    Err(Error::msg("refused"))
}
