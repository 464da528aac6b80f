use howdah::prelude::*;

#[php_function(namespace = "Sig\\Nested")]
fn keywords(r#type: &str, r#match: Option<i64>) -> String {
    format!("{type} {match:?}")
}

#[php_function(untyped)]
fn sig_untyped(#[php(untyped)] index: i64) -> i64 {
    index
}

#[php_function]
fn sig_login(user: &str, #[php(sensitive)] password: &str) -> Result<()> {
    Err(Error::msg(format!("{user} with {} bytes", password.len())))
}

#[php_function]
#[deprecated]
fn sig_old() -> i64 {
    1
}

#[deprecated(since = "1.2.0", note = "use sig_new() instead")]
#[php_function]
fn sig_older() -> i64 {
    2
}

#[php_function]
fn sig_optional_callback(callback: Option<Callable<'_>>) -> bool {
    callback.is_some()
}

#[php_class]
struct SigLegacy;

#[php_impl]
impl SigLegacy {
    #[php_method(tentative)]
    fn name(&self) -> &str {
        "legacy"
    }

    #[php_method(untyped)]
    fn label(&self) -> &str {
        "label"
    }

    #[deprecated = "use name() instead"]
    fn title(&self) -> &str {
        "title"
    }

    fn unlock(&self, #[php(sensitive)] keys: Variadic<&str>) -> Result<()> {
        Err(Error::msg(format!("{} keys", keys.len())))
    }
}

#[php_class(extends = SigLegacy)]
struct SigLegacyChild;
