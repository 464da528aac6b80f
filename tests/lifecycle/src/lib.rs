//! Module hooks, INI settings, state and headers, for PHP scripts to check.

#![forbid(unsafe_code)]

mod http;
mod journal;
mod settings;
mod state;

use std::sync::Mutex;

use howdah::prelude::*;
use howdah::{Info, Lifecycle, Startup};
use journal::note;

#[php_module(requires = "standard", optional = ["json", "absent"], conflicts = "hello")]
struct Module;

/// What the startup hook read in this request.
static TENANT: Mutex<Option<String>> = Mutex::new(None);

/// Notes the stage, and fails as `LIFECYCLE_FAIL` says: `error STAGE` or `panic STAGE`.
fn stage(name: &str) -> Result<()> {
    note(name);
    fail_as(&std::env::var("LIFECYCLE_FAIL").unwrap_or_default(), name)
}

fn fail_as(order: &str, name: &str) -> Result<()> {
    match order.split_once(' ') {
        Some(("error", stage)) if stage == name => Err(Error::msg("no database")),
        Some(("panic", stage)) if stage == name => panic!("no database"),
        _ => Ok(()),
    }
}

#[php_hooks]
impl Lifecycle for Module {
    fn startup(startup: &Startup) -> Result<()> {
        startup.constant("LIFECYCLE_SAPI", startup.sapi_name().to_owned())?;
        startup.constant("Lifecycle\\LIMITS", [i64::from(settings::Settings::get(startup).workers), 64])?;
        stage("startup")
    }

    fn request_startup(php: Php<'_>) -> Result<()> {
        let text = |name| {
            Ok::<_, Error>(php.server_variable(name)?.and_then(|text| text.to_str().map(String::from)))
        };
        *TENANT.lock().unwrap() = text("TENANT")?;
        stage("request_startup")?;
        match text("FAIL")?.as_deref() {
            Some("memory") => drop(Str::new(php, vec![0; 20 << 20])),
            Some(order) => fail_as(order, "request_startup")?,
            None => {}
        }
        Ok(())
    }

    fn request_shutdown(php: Php<'_>) -> Result<()> {
        stage("request_shutdown")?;
        php.function("at_request_shutdown").map_or(Ok(()), |function| function.call(()))
    }

    fn post_deactivate() -> Result<()> {
        stage("post_deactivate")
    }

    fn shutdown() -> Result<()> {
        stage("shutdown")
    }

    fn info(php: Php<'_>, info: &mut Info) -> Result<()> {
        info.row("<Label>", &settings::Settings::get(php).label);
        Ok(())
    }
}

#[php_function]
fn tenant() -> Option<String> {
    TENANT.lock().unwrap().clone()
}

#[php_function(name = "note")]
fn note_from_php(event: &str) {
    note(event);
}
