//! The hooks of a module, as an author writes them.

use std::ffi::CStr;

use super::hooks::{Declared, HooksDef};
use super::info::Info;
use super::startup::{Failure, Startup};
use super::{refusal, shield};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys;
use crate::value::IntoConstant;

/// Code to run at each stage of the module's life. Write the hooks that you need, under `#[php_hooks]`.
///
/// A panic counts as an error.
///
/// ```no_run
/// use howdah::prelude::*;
/// use howdah::{Lifecycle, Startup};
///
/// #[php_module]
/// struct Geo;
///
/// #[php_hooks]
/// impl Lifecycle for Geo {
///     fn startup(startup: &Startup) -> Result<()> {
///         startup.constant("GEO_CPUS", std::thread::available_parallelism()?.get())
///     }
///
///     fn request_startup(php: Php<'_>) -> Result<()> {
///         php.set_header("X-Geo", "on")
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Lifecycle: Sized {
    /// Runs once, when the module's classes, constants and INI settings exist. FPM forks its workers later, so
    /// threads and connections belong in a [`PerProcess`](crate::PerProcess). An error stops PHP from starting.
    fn startup(startup: &Startup) -> Result<()> {
        Ok(())
    }

    /// Runs before each request's script. An error is reported as a fatal one and the script does not run.
    /// The worker goes on to its next request.
    fn request_startup(php: Php<'_>) -> Result<()> {
        Ok(())
    }

    /// Runs after each request's shutdown functions and destructors, however it ended. An error is a warning.
    fn request_shutdown(php: Php<'_>) -> Result<()> {
        Ok(())
    }

    /// Runs after each request, when no PHP value is left. An error goes to the server's log.
    fn post_deactivate() -> Result<()> {
        Ok(())
    }

    /// Runs once in each process that ends in good order, if `startup` passed. An error goes to the server's log.
    fn shutdown() -> Result<()> {
        Ok(())
    }

    /// Adds rows to the module's section of `phpinfo()`.
    fn info(php: Php<'_>, info: &mut Info) -> Result<()> {
        Ok(())
    }

    #[doc(hidden)]
    const ADD_PHP_HOOKS_ATTRIBUTE: Declared;

    #[doc(hidden)]
    #[allow(clippy::declare_interior_mutable_const)]
    const HOOKS: HooksDef = {
        let declared = Self::ADD_PHP_HOOKS_ATTRIBUTE;
        HooksDef {
            startup: Some(|startup| {
                if const { Self::ADD_PHP_HOOKS_ATTRIBUTE.has("request_startup") } {
                    refusal::prepare();
                }
                failure(Self::startup(startup))
            }),
            // SAFETY: the contract of the field.
            before_script: declared
                .keep("request_startup", || unsafe { refusal::unless(Self::request_startup) }),
            request_end: declared.keep("request_shutdown", |php| {
                Self::request_shutdown(php).map_err(|error| {
                    let message = shield::signed(format_args!("request shutdown failed: {error}"));
                    if error.is_halt() { error } else { Error::msg(message.to_string_lossy().into_owned()) }
                })
            }),
            after_request: declared
                .keep("post_deactivate", || logged("post_deactivate", Self::post_deactivate())),
            shutdown: declared.keep("shutdown", || logged("shutdown", Self::shutdown())),
            info: declared.keep("info", Self::info),
            ..HooksDef::none()
        }
    };
}

/// The outcome of an author's startup hook.
pub(crate) fn failure(outcome: Result<()>) -> Result<(), Failure> {
    outcome.map_err(|error| error.to_string())
}

/// Logs the error of a hook that the engine ran outside a request.
#[inline]
pub(crate) fn logged(stage: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        // SAFETY: hooks run on PHP's threads, and nothing bails out without a request.
        unsafe { shield::log(format_args!("{stage} failed: {error}")) };
    }
}

impl Startup {
    /// Defines a constant whose value is known only now. The name may have a namespace.
    pub fn constant(&self, name: &str, value: impl IntoConstant) -> Result<()> {
        let define = |constant| self.define(name.trim_start_matches('\\'), self.freeze(&constant)?);
        let outcome = value.into_constant().and_then(define);
        outcome.map_err(|cause| Error::msg(format!("the constant {name} is invalid: {cause}")))
    }

    /// The name of the server API, as `PHP_SAPI` has it: `cli`, `fpm-fcgi` and so on.
    pub fn sapi_name(&self) -> &str {
        // SAFETY: the server API is set up before any module, and its name is static.
        unsafe { CStr::from_ptr(sys::sapi_module.name) }.to_str().unwrap_or_default()
    }

    /// Fails if PHP has finished starting, since `what` can be added only until then.
    pub(crate) fn require_early(&self, what: &str) -> Result<(), Failure> {
        // SAFETY: this reads a flag. It is an `int` in older versions.
        if i64::from(unsafe { sys::php_get_module_initialized() }) == 0 {
            return Ok(());
        }
        Err(format!("{what} cannot be loaded once PHP has started, as by dl(): load it from php.ini"))
    }
}
