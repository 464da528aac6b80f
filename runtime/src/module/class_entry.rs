//! Builds the entry of one class or interface.

use std::ffi::CStr;
use std::mem;

use super::startup::{Failure, Startup};
use crate::class::def::ClassDef;
use crate::sys::{self, zend_class_entry, zend_function, zend_function_entry};
use crate::value::{Class, Str};

impl Startup {
    /// The entry of a class or an interface, with its methods and what it inherits from `parent`.
    pub(super) unsafe fn register_class(
        &self,
        def: &ClassDef,
        parent: Option<*mut zend_class_entry>,
        methods: *const zend_function_entry,
    ) -> Result<*mut zend_class_entry, Failure> {
        // SAFETY: this is `INIT_CLASS_ENTRY`, and `parent` is a registered class.
        unsafe {
            let mut template: zend_class_entry = mem::zeroed();
            template.name = self.intern(def.class.name())?;
            template.ce_flags = def.flags;
            template.info.internal.builtin_functions = methods;
            #[cfg(php83)]
            {
                template.default_object_handlers = &raw const sys::std_object_handlers;
            }
            let is_class = def.flags & sys::ZEND_ACC_INTERFACE == 0;
            let statics = if is_class { hide_abstract_statics(methods.cast_mut()) } else { Vec::new() };
            let entry = self
                .guard(|| sys::zend_register_internal_class_ex(&mut template, parent.unwrap_or_default()))?;
            for method in statics.into_iter().filter_map(|name| find_method(entry, name)) {
                (*method).common.fn_flags |= sys::ZEND_ACC_STATIC;
            }
            Ok(entry)
        }
    }

    /// Applies the attributes of a class, and makes it one if it asks for that.
    #[inline]
    pub(super) unsafe fn attribute_class(
        &self,
        entry: *mut zend_class_entry,
        def: &ClassDef,
    ) -> Result<(), Failure> {
        // SAFETY: the entry is being registered.
        unsafe {
            if let Some(flags) = def.attribute_flags {
                self.guard(|| sys::zend_internal_attribute_register(entry, flags))?;
            }
            #[cfg(php82)]
            if def
                .attributes
                .iter()
                .any(|applied| applied.class.name().eq_ignore_ascii_case("AllowDynamicProperties"))
            {
                if (*entry).ce_flags & (sys::ZEND_ACC_NO_DYNAMIC_PROPERTIES | sys::ZEND_ACC_INTERFACE) != 0 {
                    return Err("#[AllowDynamicProperties] is only for a class that is not readonly".into());
                }
                (*entry).ce_flags |= sys::ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
            }
            self.apply_attributes(&raw mut (*entry).attributes, 0, def.attributes)
        }
    }
}

/// The engine does not check internal classes for methods that are left abstract.
pub(super) unsafe fn ensure_concrete(entry: *mut zend_class_entry) -> Result<(), Failure> {
    // SAFETY: the entry is registered, and its function table is a hash without holes.
    unsafe {
        let table = &raw mut (*entry).function_table;
        let mut position = 0;
        while let Some(found) = sys::zend_hash_get_current_data_ex(table, &raw mut position).as_ref() {
            let method = &(*found.value.func).common;
            if method.fn_flags & sys::ZEND_ACC_ABSTRACT != 0 {
                let name = String::from_utf8_lossy(Str::borrow_raw(&method.function_name).as_bytes());
                let owner = Class::from_raw(method.scope);
                return Err(format!(
                    "it does not implement {owner:?}::{name}(); is #[php_impl] on that block?"
                ));
            }
            sys::zend_hash_move_forward_ex(table, &mut position);
        }
    }
    Ok(())
}

/// The method of a registered class, its own or inherited.
pub(super) unsafe fn find_method(class: *mut zend_class_entry, name: &CStr) -> Option<*mut zend_function> {
    let key = name.to_bytes().to_ascii_lowercase();
    // SAFETY: the table holds pointers to methods.
    unsafe {
        let found =
            sys::zend_hash_str_find(&raw const (*class).function_table, key.as_ptr().cast(), key.len());
        found.as_ref().map(|found| found.value.func)
    }
}

/// The engine lets a script's class have abstract static methods, but not an extension's. This takes `static` off
/// those in a table that ends with an empty entry, and gives their names.
unsafe fn hide_abstract_statics(mut method: *mut zend_function_entry) -> Vec<&'static CStr> {
    const BOTH: u32 = sys::ZEND_ACC_ABSTRACT | sys::ZEND_ACC_STATIC;
    let mut names = Vec::new();
    // SAFETY: the table is ours, and its names are static.
    unsafe {
        while !(*method).fname.is_null() {
            if (*method).flags & BOTH == BOTH {
                (*method).flags &= !sys::ZEND_ACC_STATIC;
                names.push(CStr::from_ptr((*method).fname));
            }
            method = method.add(1);
        }
    }
    names
}
