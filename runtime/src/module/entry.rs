//! The module entry that `get_module` returns, and the module's startup.

use std::ffi::{CStr, CString, c_int};
use std::mem::{self, size_of};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use super::items::{self, Export};
use super::startup::{Failure, Startup};
use super::{arginfo, classes, hooks, request};
use crate::engine::{bailout, globals};
use crate::error::panic;
use crate::sys::{self, zend_function_entry, zend_module_entry, zend_result};

/// The extension.
pub struct ModuleDef {
    /// The name that `extension_loaded` knows it by.
    pub name: &'static CStr,
    /// The version that `phpversion` reports.
    pub version: &'static CStr,
}

/// What is worked out once, when the library is loaded.
struct Loaded {
    def: &'static ModuleDef,
    exports: Vec<Export>,
    functions: Result<*const zend_function_entry, Failure>,
}

// SAFETY: the function table is never written to again.
unsafe impl Send for Loaded {}
// SAFETY: as for `Send`.
unsafe impl Sync for Loaded {}

static LOADED: OnceLock<Loaded> = OnceLock::new();

/// The body of `get_module`. It calls nothing in the engine, which has yet to check that the builds match.
pub fn module_entry(def: &'static ModuleDef) -> *mut zend_module_entry {
    let loaded = LOADED.get_or_init(|| {
        panic::install_hook();
        let exports = items::exports();
        let functions = exports.iter().filter_map(|export| match export {
            Export::Function(function) => Some(*function),
            _ => None,
        });
        let functions = without_panics(|| arginfo::function_table(functions));
        Loaded { def, exports, functions }
    });
    // The engine writes to the entry, so a host that restarts PHP gets a fresh one.
    Box::into_raw(Box::new(zend_module_entry {
        size: size_of::<zend_module_entry>() as u16,
        zend_api: sys::ZEND_MODULE_API_NO,
        zend_debug: cfg!(php_debug).into(),
        zts: cfg!(php_zts).into(),
        name: def.name.as_ptr(),
        functions: loaded.functions.clone().unwrap_or_default(),
        module_startup_func: Some(startup),
        module_shutdown_func: Some(shutdown),
        request_startup_func: Some(request::startup),
        request_shutdown_func: Some(request::shutdown),
        post_deactivate_func: Some(request::post_deactivate),
        version: def.version.as_ptr(),
        build_id: sys::HOWDAH_MODULE_BUILD_ID.as_ptr(),
        // SAFETY: the other fields are optional, or the engine's to fill in.
        ..unsafe { mem::zeroed() }
    }))
}

unsafe extern "C" fn startup(_kind: c_int, module_number: c_int) -> zend_result {
    globals::forget_address();
    let Some(loaded) = LOADED.get() else { return sys::FAILURE };
    let has_failed = without_panics(|| register(loaded, &Startup { module_number }))
        .map_err(|cause| {
            let message = format!("{}: {cause}", loaded.def.name.to_string_lossy()).replace('\0', "\\0");
            let message = CString::new(message).unwrap_or_default();
            // SAFETY: the format takes one string.
            unsafe {
                bailout::guard(|| {
                    sys::zend_error(sys::E_CORE_WARNING as c_int, c"%s".as_ptr(), message.as_ptr())
                })
            }
        })
        .is_err();
    // SAFETY: the engine called this, and nothing is left to drop.
    unsafe { bailout::resume() };
    if has_failed { sys::FAILURE } else { sys::SUCCESS }
}

fn register(loaded: &Loaded, startup: &Startup) -> Result<(), Failure> {
    loaded.functions.clone()?;
    classes::register_all(startup, &loaded.exports)?;
    loaded.exports.iter().try_for_each(|export| match export {
        Export::Const(constant) => startup.register_constant(constant),
        // SAFETY: the engine registers a module's functions before it starts the module.
        Export::Function(function) => unsafe {
            startup.mark_function((*globals::cg()).function_table, function)
        },
        _ => Ok(()),
    })?;
    loaded.exports.iter().try_for_each(|export| match export {
        Export::Hooks(hooks) => hooks.startup.map_or(Ok(()), |hook| hook(startup)).inspect(|()| hooks.arm()),
        _ => Ok(()),
    })
}

unsafe extern "C" fn shutdown(_kind: c_int, _module_number: c_int) -> zend_result {
    hooks::shut_down();
    sys::SUCCESS
}

fn without_panics<T>(body: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|payload| Err(panic::describe(payload).unwrap_or_default()))
}
