//! The module entry that `get_module` returns, and the module's startup.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;
use std::mem::{self, size_of};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::OnceLock;

use super::dependencies::Dependencies;
use super::hooks::HooksDef;
use super::items::{self, Export};
use super::startup::{Failure, Startup};
use super::steps::Steps;
use super::{arginfo, classes, hooks, info, request, shield};
use crate::engine::{bailout, globals};
use crate::error::panic;
use crate::sys::{self, zend_function_entry, zend_module_entry, zend_result};

/// The extension.
pub struct ModuleDef {
    /// The name that `extension_loaded` knows it by.
    pub name: &'static CStr,
    /// The version that `phpversion` reports.
    pub version: &'static CStr,
    /// What it says about other modules.
    pub dependencies: Dependencies,
}

/// What is worked out once, when the library is loaded.
struct Loaded {
    def: &'static ModuleDef,
    exports: Vec<Export>,
    hooks: Vec<&'static HooksDef>,
    functions: Result<*const zend_function_entry, Failure>,
}

// SAFETY: the function table is never written to again.
unsafe impl Send for Loaded {}
// SAFETY: as for `Send`.
unsafe impl Sync for Loaded {}

static LOADED: OnceLock<Loaded> = OnceLock::new();

impl Loaded {
    /// If a required module is missing, the engine never starts this one but keeps its functions callable.
    fn defers_functions(&self) -> bool {
        !self.def.dependencies.requires.is_empty()
    }
}

/// The module's name.
pub(crate) fn name() -> &'static CStr {
    LOADED.get().map_or(c"extension", |loaded| loaded.def.name)
}

/// The exported hooks, in the order that they start in.
pub(super) fn hooks() -> impl Iterator<Item = &'static HooksDef> {
    LOADED.get().into_iter().flat_map(|loaded| &loaded.hooks).copied()
}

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
        let hooks = exports.iter().filter_map(|export| match export {
            Export::Hooks(hooks) => Some(*hooks),
            _ => None,
        });
        let hooks = hooks.clone().filter(|hooks| hooks.is_early).chain(hooks.filter(|hooks| !hooks.is_early));
        let hooks = hooks.collect();
        Loaded { def, exports, hooks, functions }
    });
    let has_request_hooks = hooks().any(|hooks| hooks.before_script.is_some());
    // The engine writes to the entry, so a host that restarts PHP gets a fresh one.
    Box::into_raw(Box::new(zend_module_entry {
        size: size_of::<zend_module_entry>() as u16,
        zend_api: sys::ZEND_MODULE_API_NO,
        zend_debug: cfg!(php_debug).into(),
        zts: cfg!(php_zts).into(),
        name: def.name.as_ptr(),
        deps: def.dependencies.table(),
        functions: loaded.functions.clone().ok().filter(|_| !loaded.defers_functions()).unwrap_or_default(),
        module_startup_func: Some(startup),
        module_shutdown_func: Some(shutdown),
        request_startup_func: Some(if has_request_hooks {
            request::startup_with_hooks
        } else {
            request::startup
        }),
        request_shutdown_func: Some(request::shutdown),
        post_deactivate_func: Some(request::post_deactivate),
        info_func: Some(info::print),
        #[cfg(php_zts)]
        globals_size: 1,
        #[cfg(php_zts)]
        globals_id_ptr: Box::into_raw(Box::new(0)),
        #[cfg(php_zts)]
        globals_dtor: Some(hooks::end_thread),
        version: def.version.as_ptr(),
        build_id: sys::HOWDAH_MODULE_BUILD_ID.as_ptr(),
        // SAFETY: the other fields are optional, or the engine's to fill in.
        ..unsafe { mem::zeroed() }
    }))
}

unsafe extern "C" fn startup(_kind: c_int, module_number: c_int) -> zend_result {
    globals::locate();
    // SAFETY: the engine calls this. `dl()` sets the flag only on success, but a failure leaves as much to clean up.
    unsafe { (*globals::eg()).full_tables_cleanup |= (*globals::eg()).active };
    let Some(loaded) = LOADED.get() else { return sys::FAILURE };
    let has_failed =
        without_panics(|| register(loaded, &Startup { module_number, thread_bound: PhantomData }))
            .map_err(|cause| {
                let message = shield::signed(cause);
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
    let functions = loaded.functions.clone()?;
    if loaded.defers_functions() {
        // SAFETY: the engine is starting this module, and finds the table there when it unloads it.
        unsafe {
            let module = (*globals::eg()).current_module;
            let kind = (*module).type_.into();
            if startup
                .guard(|| sys::zend_register_functions(ptr::null_mut(), functions, ptr::null_mut(), kind))?
                != sys::SUCCESS
            {
                return Err("its functions cannot be registered".into());
            }
            (*module).functions = functions;
        }
    }
    let steps = Steps::of_all();
    classes::register_all(startup, steps, &loaded.exports)?;
    // SAFETY: the engine registers a module's functions before it starts the module.
    loaded.exports.iter().try_for_each(|export| unsafe {
        match *export {
            Export::Const(constant) => startup.run(steps.constant, (), [constant]),
            Export::Function(function) => startup.run(
                steps.function_attributes,
                (*globals::cg()).function_table.cast_const(),
                [function],
            ),
            _ => Ok(()),
        }
    })?;
    loaded.hooks.iter().try_for_each(|hooks| hooks.start(startup))?;
    // SAFETY: this is the last step.
    unsafe { super::collector::watch() };
    Ok(())
}

unsafe extern "C" fn shutdown(_kind: c_int, _module_number: c_int) -> zend_result {
    // SAFETY: the engine calls this.
    unsafe { super::collector::stop_watching() };
    hooks::shut_down();
    sys::SUCCESS
}

fn without_panics<T>(body: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|payload| Err(panic::describe(payload).unwrap_or_default()))
}
