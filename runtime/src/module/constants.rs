//! Registers constants.

use std::mem;

use super::expression;
use super::request_cases::{self, Pending};
use super::startup::{self, Failure, Startup};
use crate::class::def::ConstDef;
use crate::sys::{self, zend_class_entry, zval};
use crate::value::Class;

impl Startup {
    #[inline]
    pub(super) fn register_constant(&self, def: &ConstDef) -> Result<(), Failure> {
        self.define(def.name, self.evaluate(def)?)
    }

    /// Registers a global constant with a frozen value.
    #[inline]
    pub(super) fn define(&self, name: &str, value: zval) -> Result<(), Failure> {
        let name = self.intern(name)?;
        // SAFETY: the engine copies the struct. The flags and the module's number share the value's spare word.
        unsafe {
            let mut constant: sys::zend_constant = mem::zeroed();
            (constant.value, constant.name) = (value, name);
            constant.value.u2.constant_flags = (self.module_number as u32) << 8;
            if expression::root(&value).is_some() {
                request_cases::evaluate_in_each_request(Pending::Constant(constant));
                return Ok(());
            }
            constant.value.u2.constant_flags |= sys::CONST_PERSISTENT;
            self.guard(|| {
                sys::zend_register_constant(&mut constant);
            })
        }
    }

    /// # Safety
    /// `class` is being registered.
    #[inline]
    pub(super) unsafe fn declare_constant(
        &self,
        class: *mut zend_class_entry,
        def: &ConstDef,
    ) -> Result<(), Failure> {
        let (mut value, name) = (self.evaluate(def)?, self.intern(def.name)?);
        // SAFETY: the caller's contract; the value is immutable.
        unsafe {
            let is_final = (*class).ce_flags & sys::ZEND_ACC_FINAL != 0;
            let is_inherited = !is_final && def.flags & sys::ZEND_ACC_PRIVATE == 0;
            if let Some(_root) = expression::root(&value) {
                // A subclass would share the tree, and the engine would store one request's object over it.
                if is_inherited {
                    return Err(format!(
                        "PHP cannot inherit the enum case in {} from an extension: make the class final, or \
                         the constant private",
                        def.name
                    ));
                }
                #[cfg(php_debug)]
                debug_build::disguise_at_shutdown(_root);
            }
            // An override must repeat the type, which a script cannot do if it also runs before PHP 8.3.
            let is_typed = def.is_typed || !is_inherited || def.flags & sys::ZEND_ACC_FINAL != 0;
            let _type_mask = make_way(class, def, type_mask(&value), is_typed)?;
            let (flags, doc) = (def.flags as i32, std::ptr::null_mut());
            #[cfg(php83)]
            let ty = sys::zend_type { ptr: std::ptr::null_mut(), type_mask: _type_mask };
            let constant = self.guard(|| {
                #[cfg(php83)]
                return sys::zend_declare_typed_class_constant(class, name, &mut value, flags, doc, ty);
                #[cfg(not(php83))]
                return sys::zend_declare_class_constant_ex(class, name, &mut value, flags, doc);
            })?;
            self.apply_attributes(&raw mut (*constant).attributes, 0, def.attributes)
        }
    }

    #[inline]
    fn evaluate(&self, def: &ConstDef) -> Result<zval, Failure> {
        self.freeze(&(def.value)().map_err(|cause| format!("the constant {} is invalid: {cause}", def.name))?)
    }
}

/// The declared type of a constant is that of its value. `null` and enum cases have none.
fn type_mask(value: &zval) -> u32 {
    // SAFETY: the value is live.
    match unsafe { crate::value::Value::tag_of(value) } {
        sys::IS_FALSE | sys::IS_TRUE => sys::MAY_BE_BOOL,
        tag @ sys::IS_LONG..=sys::IS_ARRAY => 1 << tag,
        _ => 0,
    }
}

/// The engine lets no internal class override a constant, so the inherited one is checked and removed here.
/// Gives the type to declare, which is `mask` or none.
#[inline]
unsafe fn make_way(
    class: *mut zend_class_entry,
    def: &ConstDef,
    mask: u32,
    is_typed: bool,
) -> Result<u32, Failure> {
    let declared = |is_typed| if is_typed { mask } else { 0 };
    // SAFETY: the class is being registered, and has its own copy of each inherited description.
    unsafe {
        let (table, name, length) =
            (&raw mut (*class).constants_table, def.name.as_ptr().cast(), def.name.len());
        let Some(found) = sys::zend_hash_str_find(table, name, length).as_ref() else {
            return Ok(declared(is_typed));
        };
        let inherited = found.value.ptr.cast::<sys::zend_class_constant>();
        let flags = (*inherited).value.u2.constant_flags;
        #[cfg(php83)]
        let required = (*inherited).type_.type_mask;
        #[cfg(not(php83))]
        let required = 0;
        let fault = if (*inherited).ce == class {
            return Err(format!("it has two constants named {}", def.name));
        } else if flags & sys::ZEND_ACC_FINAL != 0 {
            "that is final"
        } else if def.flags & sys::ZEND_ACC_PPP_MASK > flags & sys::ZEND_ACC_PPP_MASK {
            "that is more visible"
        } else if required != 0 && (mask == 0 || mask & !required != 0) {
            "their types differ"
        } else {
            sys::zend_hash_str_del(table, name, length);
            startup::free(inherited.cast());
            return Ok(declared(is_typed || required != 0));
        };
        Err(format!("{0} cannot override {1:?}::{0}: {fault}", def.name, Class::from_raw((*inherited).ce)))
    }
}

/// When a debug build frees an internal class, it asserts that each tree among its constants declares a case.
#[cfg(php_debug)]
mod debug_build {
    use std::sync::Mutex;

    use crate::module::hooks::HooksDef;
    use crate::sys;

    static ROOTS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    static AT_SHUTDOWN: HooksDef = HooksDef { shutdown: Some(disguise), ..HooksDef::none() };
    static AFTER_REQUEST: HooksDef = HooksDef { after_request: Some(disguise), ..HooksDef::none() };

    pub(super) fn disguise_at_shutdown(root: *mut sys::zend_ast) {
        ROOTS.lock().expect("nothing panics under this lock").push(root.expose_provenance());
        // SAFETY: the module is starting. One that `dl()` loads loses its classes before it shuts down.
        let is_temporary = unsafe { (*crate::engine::globals::eg()).active };
        if is_temporary { AFTER_REQUEST.arm() } else { AT_SHUTDOWN.arm() }
    }

    fn disguise() {
        for root in ROOTS.lock().expect("nothing panics under this lock").drain(..) {
            let root = std::ptr::with_exposed_provenance_mut::<sys::zend_ast>(root);
            // SAFETY: the class is still there, and no request will evaluate the tree again.
            unsafe { (*root).kind = sys::ZEND_AST_CONST_ENUM_INIT as u16 };
        }
    }
}
