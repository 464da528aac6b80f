use howdah::Superglobal;
use howdah::prelude::*;

#[php_function]
fn superglobal<'r>(php: Php<'r>, name: &str) -> Result<Option<Array<'r>>> {
    php.superglobal(match name {
        "get" => Superglobal::Get,
        "cookie" => Superglobal::Cookie,
        "request" => Superglobal::Request,
        "session" => Superglobal::Session,
        _ => Superglobal::Server,
    })
}

#[php_function]
fn set_header(php: Php<'_>, name: &str, value: &[u8]) -> Result<()> {
    php.set_header(name, value)
}

#[php_function]
fn add_header(php: Php<'_>, name: &str, value: &[u8]) -> Result<()> {
    php.add_header(name, value)
}

#[php_function]
fn remove_header(php: Php<'_>, name: &str) -> Result<()> {
    php.remove_header(name)
}

#[php_function]
fn set_status(php: Php<'_>, code: u16) -> Result<()> {
    php.set_status(code)
}

#[php_function]
fn response(php: Php<'_>) -> (Option<u16>, Vec<Str<'_>>, bool) {
    (php.status(), php.headers().iter().map(|header| Str::new(php, header)).collect(), php.headers_sent())
}
