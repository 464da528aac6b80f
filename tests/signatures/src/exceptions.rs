use howdah::exceptions::{LogicException, RuntimeException, Throwable};
use howdah::prelude::*;
use howdah::{ClassRef, ParentArgs};

#[php_class(name = "Sig\\StoreException", extends = RuntimeException)]
pub struct StoreException;

#[php_class(name = "Sig\\MissingKey", extends = StoreException)]
pub struct MissingKey {
    #[php_prop]
    key_name: Prop<String>,
}

#[php_class(name = "Sig\\HttpError", extends = StoreException, code = self.status.get().unwrap_or(0))]
#[derive(Clone, Debug, thiserror::Error)]
#[error("HTTP {status}")]
pub struct HttpError {
    #[php_prop]
    pub status: Prop<u16>,
}

#[php_impl]
impl HttpError {
    #[php_method(ctor)]
    fn new(status: u16, previous: Option<Error>) -> (Self, ParentArgs<(String, u16, Option<Error>)>) {
        (Self { status: status.into() }, ParentArgs((format!("HTTP {status}"), status, previous)))
    }
}

/// Its data is Rust state.
#[php_class(name = "Sig\\BadNumber", extends = LogicException, code = 7)]
#[derive(Debug, thiserror::Error)]
#[error("bad number {text}")]
struct BadNumber {
    text: String,
    source: std::num::ParseIntError,
}

#[php_impl]
impl BadNumber {
    fn text(&self) -> &str {
        &self.text
    }
}

#[php_function]
fn sig_parse(text: &str) -> Result<i64, BadNumber> {
    text.parse().map_err(|source| BadNumber { text: text.to_owned(), source })
}

#[php_function]
fn sig_fetch(status: u16) -> Result<()> {
    Err(HttpError { status: status.into() }.into())
}

#[php_function]
fn sig_missing(php: Php<'_>, key: &str) -> Result<()> {
    Err(Error::from_struct(php, MissingKey { key_name: key.into() }, "no such key").with_code(3))
}

#[php_function]
fn sig_fail(message: &[u8], #[php(default = 0)] code: i64, previous: Option<Error>) -> Result<()> {
    let error = Error::from_bytes::<StoreException>(message).with_code(code);
    Err(previous.into_iter().fold(error, Error::with_previous))
}

#[php_function]
fn sig_fail_as_script_class() -> Result<()> {
    Err(Error::of_class(ClassRef::named("ScriptFailure"), "from Rust").with_code(5))
}

#[php_function]
fn sig_rethrow(exception: Object<'_>) -> Result<()> {
    Err(Error::from_object(exception))
}

#[php_function]
fn sig_inspect<'r>(php: Php<'r>, callback: Option<Callable<'r>>) -> Result<Array<'r>> {
    let own = || Err(Error::new::<MissingKey>("own").with_code(9).with_previous(Error::msg("cause")));
    let error = callback.map_or_else(own, |callback| callback.call::<()>(())).expect_err("it throws");
    let mut facts = Array::new(php);
    facts.insert("class", error.class_name())?;
    facts.insert("runtime", error.is::<RuntimeException>())?;
    facts.insert("throwable", error.is::<Throwable>())?;
    facts.insert("message", &error.message()[..])?;
    facts.insert("code", error.code())?;
    facts.insert("previous", error.previous().map(|previous| previous.to_string()))?;
    facts.insert("object", error.into_object(php)?)?;
    Ok(facts)
}
