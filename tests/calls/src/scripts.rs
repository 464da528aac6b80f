use howdah::exceptions::ParseError;
use howdah::prelude::*;

#[php_function]
fn evaluate<'r>(php: Php<'r>, code: &[u8]) -> Result<Value<'r>> {
    php.eval(code)
}

#[php_function]
fn parses(php: Php<'_>, code: &str) -> Result<bool> {
    match php.eval::<()>(code) {
        Err(error) if error.is::<ParseError>() => Ok(false),
        other => other.map(|()| true),
    }
}

#[php_function]
fn load<'r>(php: Php<'r>, path: &str) -> Result<Value<'r>> {
    php.include(path)
}

#[php_function]
fn load_once<'r>(php: Php<'r>, path: &str) -> Result<Option<Value<'r>>> {
    php.include_once(path)
}
