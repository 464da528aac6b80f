//! What happens at the start and the end of each request.

use std::ffi::c_int;
use std::sync::OnceLock;

use super::{entry, hooks};
use crate::engine::globals::eg;
use crate::engine::{Php, request};
use crate::error::{self, Result, boundary};
use crate::sys::{self, zend_object, zend_object_handlers, zend_result};
use crate::value::{Class, Value, registry, utf8};

pub(super) unsafe extern "C" fn startup(_kind: c_int, _module_number: c_int) -> zend_result {
    crate::call::cache::forget_all();
    // SAFETY: the engine calls this.
    unsafe { utf8::forget_all() };
    request::begin();
    error::reset_patience();
    // SAFETY: the engine calls this, at the start of a request.
    unsafe { hooks::start_request() };
    sys::SUCCESS
}

/// [`startup`] for a module with hooks of its own there.
pub(super) unsafe extern "C" fn startup_with_hooks(kind: c_int, module_number: c_int) -> zend_result {
    // SAFETY: the engine calls this. FPM also does so outside any request, for a module that a pool loads.
    unsafe {
        startup(kind, module_number);
        if (*eg()).active {
            entry::hooks().filter_map(|hooks| hooks.before_script).for_each(|hook| hook());
        }
    }
    sys::SUCCESS
}

pub(super) unsafe extern "C" fn shutdown(_kind: c_int, _module_number: c_int) -> zend_result {
    // SAFETY: the engine calls this, at the end of a request.
    unsafe { hooks::end_request() };
    if !registry::is_empty() {
        // SAFETY: the engine calls this, at the end of a request.
        unsafe { hooks::contain(schedule_release) };
    }
    sys::SUCCESS
}

pub(super) unsafe extern "C" fn post_deactivate() -> zend_result {
    registry::forget_all();
    crate::call::cache::forget_all();
    // SAFETY: the engine calls this.
    unsafe { utf8::forget_all() };
    request::end();
    hooks::after_request();
    sys::SUCCESS
}

/// Held values must outlast RSHUTDOWN, after which session handlers and stream wrappers still run PHP code,
/// and go before the heap does. The engine has no hook between, but it frees global variables there.
fn schedule_release(php: Php<'_>) -> Result<()> {
    static HANDLERS: OnceLock<zend_object_handlers> = OnceLock::new();

    unsafe extern "C" fn free(object: *mut zend_object) {
        // SAFETY: the engine calls this, and the object is a plain one with no properties.
        unsafe {
            sys::zend_object_std_dtor(object);
            boundary::enter_to_drop(registry::release_all);
        }
    }

    // SAFETY: the object is new. The name is one that no script uses and, through the address, no other extension.
    unsafe {
        let handlers = HANDLERS
            .get_or_init(|| zend_object_handlers { free_obj: Some(free), ..sys::std_object_handlers });
        let sentinel = php.instantiate(Class::from_raw(sys::zend_standard_class_def))?;
        (*sentinel.as_ptr()).handlers = handlers;
        let sentinel = std::mem::ManuallyDrop::new(Value::from(sentinel));
        let name = format!("\0howdah{handlers:p}");
        php.attempt(|| {
            sys::zend_hash_str_update(
                &raw mut (*eg()).symbol_table,
                name.as_ptr().cast(),
                name.len(),
                sentinel.as_ptr(),
            );
        })
    }
}
