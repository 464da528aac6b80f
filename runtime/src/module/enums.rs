//! Registers enums.

use std::ffi::CString;
use std::ptr;

use super::startup::{Failure, Startup};
use super::{arginfo, expression};
use crate::call::signature::FunctionDef;
use crate::class::enums::CaseDef;
use crate::sys::{self, zend_ast_zval, zend_class_entry};
use crate::value::Value;

/// The methods that the engine gives an enum, and those that it forbids.
const RESERVED_METHODS: &str = "cases from tryFrom __construct __destruct __clone __get __set __unset __isset \
    __toString __debugInfo __serialize __unserialize __sleep __wakeup __set_state";

/// Whether an enum with these cases cannot declare `method`.
#[inline]
fn is_reserved(method: &str, cases: &[CaseDef]) -> bool {
    let is_backed = cases.iter().any(|case| case.value.is_some());
    let mut reserved =
        RESERVED_METHODS.split(' ').filter(|name| is_backed || !matches!(*name, "from" | "tryFrom"));
    reserved.any(|name| name.eq_ignore_ascii_case(method))
}

/// The only way to the code in this file, so that an extension without enums does not link it.
pub struct EnumsDef {
    pub(super) register: Register,
}

type Register = fn(&Startup, &str, &[CaseDef], &[&FunctionDef]) -> Result<*mut zend_class_entry, Failure>;

impl EnumsDef {
    /// What every enum exports.
    pub const NEW: Self = Self { register: Startup::register_enum };
}

impl Startup {
    /// The cases become the first constants, in order.
    #[inline]
    fn register_enum(
        &self,
        name: &str,
        cases: &[CaseDef],
        methods: &[&FunctionDef],
    ) -> Result<*mut zend_class_entry, Failure> {
        let mut names = methods.iter().map(|method| method.name.to_string_lossy());
        if let Some(name) = names.find(|name| is_reserved(name, cases)) {
            return Err(format!("an enum cannot have a method named {name}"));
        }
        let methods = arginfo::function_table(methods.iter().copied())?;
        let values = cases.iter().map(|case| {
            let invalid = |cause| format!("the value of {} is invalid: {cause}", case.name.as_str());
            case.value.map(|value| self.freeze(&value().map_err(invalid)?)).transpose()
        });
        let mut values = values.collect::<Result<Vec<_>, _>>()?;
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the macro gives all cases an `int`, all a `string` or all nothing, and no two the same.
        unsafe {
            let backing =
                values.first().and_then(Option::as_ref).map_or(sys::IS_UNDEF, |value| Value::tag_of(value));
            let entry =
                self.guard(|| sys::zend_register_internal_enum(name.as_ptr(), backing as u8, methods))?;
            (*entry).ce_flags |= sys::ZEND_ACC_FINAL;
            for (case, value) in cases.iter().zip(&mut values) {
                let (key, value) =
                    (self.intern(case.name.as_str())?, value.as_mut().map_or(ptr::null_mut(), ptr::from_mut));
                self.guard(|| sys::zend_enum_add_case(entry, key, value))?;
                let constant: *mut sys::zend_class_constant =
                    (*sys::zend_hash_find(&raw const (*entry).constants_table, key)).value.ptr.cast();
                name_by_literal(constant, key, case);
                self.apply_attributes(&raw mut (*constant).attributes, 0, case.attributes)?;
            }
            Ok(entry)
        }
    }
}

/// Gives the case's objects our own string as `$name`, so that its address tells which case one is.
unsafe fn name_by_literal(
    constant: *mut sys::zend_class_constant,
    key: *mut sys::zend_string,
    case: &CaseDef,
) {
    // SAFETY: a case is a tree whose second child is its name. The engine frees it without reading that.
    unsafe {
        if let Some(root) = expression::root(&raw const (*constant).value) {
            let name = *(&raw const (*root).child).cast::<*mut zend_ast_zval>().add(1);
            if (*name).val.value.str_ == key {
                (*name).val.value.str_ = case.name.as_ptr();
            }
        }
    }
}
