//! Runs the compiler on tables of its own, so that the request neither affects the result nor sees it.
//!
//! No PHP code may run meanwhile, since it would miss its functions and classes. So the cycle collector is
//! off, the error handler is set aside, and nothing is displayed, which would call output handlers.

use std::ffi::c_int;
use std::mem::{self, size_of};
use std::ptr;

use super::script::{Mark, Parts, is_user_code};
use super::{ConstKey, table};
use crate::engine::globals::{cg, eg, pg};
use crate::engine::{Php, alloc, bailout};
use crate::error::{Error, Result};
use crate::sys::{self, HashTable, zend_class_entry, zend_op_array, zval};
use crate::value::{Value, counted};

#[cfg(php82)]
const IGNORE_OBSERVER: u32 = sys::ZEND_COMPILE_IGNORE_OBSERVER;
#[cfg(not(php82))]
const IGNORE_OBSERVER: u32 = 0;
const OPTIONS: u32 = sys::ZEND_COMPILE_NO_CONSTANT_SUBSTITUTION
    | sys::ZEND_COMPILE_IGNORE_OTHER_FILES
    | sys::ZEND_COMPILE_HANDLE_OP_ARRAY
    | IGNORE_OBSERVER;

/// A script that nothing else knows of. It must be dropped during its request, or never.
pub(super) struct Isolated {
    pub(super) parts: Option<Parts>,
    functions: Vec<*mut zend_op_array>,
    classes: Vec<*mut zend_class_entry>,
}

/// Calls `compile`, which gives an op array, or null after throwing. The exception is left pending.
///
/// # Safety
/// As for [`bailout::guard`]. `compile` calls the engine's own compiler, on source that has been read.
pub(super) unsafe fn isolate(php: Php<'_>, compile: impl FnOnce() -> *mut zend_op_array) -> Result<Isolated> {
    // SAFETY: the caller's contract. The private tables do not move, and are out of the engine's sight when they go.
    unsafe {
        let mut tables: [HashTable; 2] = mem::zeroed();
        let [functions, classes] = tables.each_mut().map(ptr::from_mut);
        php.attempt(|| {
            copy_internal((*cg()).function_table, functions);
            copy_internal((*cg()).class_table, classes);
        })?;
        let declared = table::entries((*cg()).class_table).map(|(_, class)| (*class).value.ce);
        declared.filter(|&class| is_user_code(class)).for_each(|class| forget_class(class));
        let constants = (*(*eg()).zend_constants).nNumOfElements;

        let mut state = State::private(functions, classes);
        state.swap();
        let mark = Mark::now();
        let main = bailout::swallow(compile);
        let parts = main.filter(|main| !main.is_null()).map(|main| mark.parts(main));
        state.swap();

        let added = table::added(classes, mark.classes);
        added.iter().copied().for_each(|class| forget_class(class));
        if main.is_none() {
            // What was compiled is half done, and is left to the end of the request.
            let _ = bailout::guard(|| raise_again());
            return Err(Error::halt());
        }
        let script = Isolated { parts, functions: table::added(functions, mark.functions), classes: added };
        sys::zend_hash_destroy(functions);
        sys::zend_hash_destroy(classes);
        forget_halt_offset(constants);
        Ok(script)
    }
}

/// The engine's state that differs in isolation.
struct State {
    function_table: *mut HashTable,
    class_table: *mut HashTable,
    options: u32,
    error_handler: zval,
    error_reporting: c_int,
    collects_cycles: bool,
}

impl State {
    unsafe fn private(function_table: *mut HashTable, class_table: *mut HashTable) -> Self {
        // SAFETY: a request is running, and all zeros is UNDEF.
        let (options, error_handler) = unsafe { ((*cg()).compiler_options | OPTIONS, mem::zeroed()) };
        Self {
            function_table,
            class_table,
            options,
            error_handler,
            error_reporting: 0,
            collects_cycles: false,
        }
    }

    #[inline]
    unsafe fn swap(&mut self) {
        // SAFETY: a request is running. The executor's tables are the compiler's.
        unsafe {
            ((*eg()).function_table, (*eg()).class_table) = (self.function_table, self.class_table);
            ptr::swap(&mut self.function_table, &raw mut (*cg()).function_table);
            ptr::swap(&mut self.class_table, &raw mut (*cg()).class_table);
            ptr::swap(&mut self.options, &raw mut (*cg()).compiler_options);
            ptr::swap(&mut self.error_handler, &raw mut (*eg()).user_error_handler);
            ptr::swap(&mut self.error_reporting, &raw mut (*eg()).error_reporting);
            self.collects_cycles = sys::gc_enable(self.collects_cycles);
        }
    }
}

/// Makes `copy` a table of the built-in functions or classes in `original`, which it does not own.
#[inline]
unsafe fn copy_internal(original: *mut HashTable, copy: *mut HashTable) {
    const _: () = assert!(sys::ZEND_INTERNAL_CLASS == sys::ZEND_INTERNAL_FUNCTION);
    // SAFETY: both kinds of table hold pointers to structs that start with their type, under string keys.
    unsafe {
        sys::_zend_hash_init(copy, (*original).nNumOfElements, None, false);
        for (key, value) in table::entries(original) {
            if let (ConstKey::String(name), false) = (key, is_user_code((*value).value.ptr)) {
                let key = name.as_ptr().byte_sub(mem::offset_of!(sys::zend_string, val));
                sys::zend_hash_add_new(copy, key.cast_mut().cast(), value);
            }
        }
    }
}

/// Takes a class out of the cache that hangs off its name, which the engine asks before any table.
unsafe fn forget_class(class: *mut zend_class_entry) {
    // SAFETY: the class is live. If its name has the flag, the count is an offset into the map of pointers.
    unsafe {
        let (name, offset) = ((*class).name, (*(*class).name).gc.refcount as usize);
        if counted::type_info(name) & sys::IS_STR_CLASS_NAME_MAP_PTR != 0
            && (offset - 1) / size_of::<usize>() < (*cg()).map_ptr_last
        {
            let cached = (*cg()).map_ptr_base.byte_add(offset).cast::<*mut zend_class_entry>();
            if *cached == class {
                *cached = ptr::null_mut();
            }
        }
    }
}

/// `__halt_compiler()` defines a constant as it is compiled, and nothing else does.
#[inline]
unsafe fn forget_halt_offset(count_before: u32) {
    // SAFETY: a request is running, and no code can have looked the new constant up.
    unsafe {
        let constants = (*eg()).zend_constants;
        for constant in table::added::<sys::zend_constant>(constants, count_before) {
            let key = table::entries(constants).find(|(_, value)| (**value).value.ptr == constant.cast());
            if let Some((ConstKey::String(name), _)) = key {
                sys::zend_hash_str_del(constants, name.as_ptr().cast(), name.len());
            }
        }
    }
}

/// Displays the fatal error that stopped the compiler, and bails out again.
unsafe fn raise_again() {
    // SAFETY: the engine has recorded the error. Its strings are taken, since it would free them first.
    unsafe {
        let (level, line) = ((*pg()).last_error_type, (*pg()).last_error_lineno as u32);
        let (file, message) =
            (mem::take(&mut (*pg()).last_error_file), mem::take(&mut (*pg()).last_error_message));
        if let Some(report) = sys::zend_error_cb.filter(|_| !message.is_null()) {
            report(level, file, line, message);
        }
        sys::_zend_bailout(c"howdah".as_ptr(), 0);
    }
}

/// Frees top-level code that never ran.
///
/// # Safety
/// The caller owns it, and a bailout would skip no destructor.
pub(super) unsafe fn destroy_main(main: *mut zend_op_array) {
    // SAFETY: the caller's contract.
    unsafe {
        sys::destroy_op_array(main);
        alloc::free(main.cast());
    }
}

impl Drop for Isolated {
    #[inline]
    fn drop(&mut self) {
        let (main, functions, classes) =
            (self.parts.as_ref().map(|parts| parts.main), &self.functions[..], &self.classes[..]);
        // SAFETY: this owns them all. A class goes before its parent, as at the end of a request.
        let _ = unsafe {
            bailout::guard(move || {
                main.inspect(|&main| destroy_main(main));
                functions.iter().for_each(|&function| sys::destroy_op_array(function));
                for &class in classes.iter().rev() {
                    let entry = mem::ManuallyDrop::new(Value::from_pointer(class, sys::IS_PTR));
                    sys::destroy_zend_class(entry.as_ptr());
                }
            })
        };
    }
}
