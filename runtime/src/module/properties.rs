//! Declares properties.

use std::mem::{self, offset_of, size_of};
use std::ptr;

use super::expression;
use super::request_cases::{self, Pending};
use super::startup::{self, Failure, Startup};
use crate::class::def::{PropDef, flags};
use crate::sys::{self, zend_class_entry, zend_property_info, zend_type};
use crate::value::{Class, ClassRef, Constant, Str, Type};

/// `entry` is being registered.
#[inline]
pub(super) unsafe fn declare_property(
    startup: &Startup,
    entry: *mut zend_class_entry,
    def: &PropDef,
) -> Result<(), Failure> {
    let invalid = |cause| format!("the default of ${} is invalid: {cause}", def.name.as_str());
    // SAFETY: all zeros is UNDEF, which leaves the property uninitialised. The entry is being registered.
    unsafe {
        let mut default = match def.default.map(|default| default()).transpose().map_err(invalid)? {
            Some(Constant::Int(number)) if def.ty.mask() & sys::MAY_BE_LONG == 0 => {
                startup.freeze(&Constant::Float(number as f64))?
            }
            Some(constant) => startup.freeze(&constant)?,
            None => mem::zeroed(),
        };
        let (name, ty) = (startup.intern(def.name.as_str())?, declared_type(startup, &def.ty)?);
        let flags = (def.flags | make_way(startup, entry, def, ty)?) as i32;
        let info = startup.guard(|| {
            sys::zend_declare_typed_property(entry, name, &mut default, flags, ptr::null_mut(), ty)
        })?;
        if def.flags & sys::ZEND_ACC_STATIC == 0 {
            def.offset.set((*info).offset);
        } else {
            def.offset.set((*info).offset * size_of::<sys::zval>() as u32);
            def.class.locate_static_members();
            if expression::root(&default).is_some() {
                request_cases::evaluate_in_each_request(Pending::Static(entry, (*info).offset as usize));
            }
        }
        startup.apply_attributes(&raw mut (*info).attributes, 0, def.attributes)
    }
}

/// The engine lets an internal class replace any inherited property, so PHP's rules are applied here.
/// Gives the flags to add.
#[inline]
unsafe fn make_way(
    startup: &Startup,
    entry: *mut zend_class_entry,
    def: &PropDef,
    ty: zend_type,
) -> Result<u32, Failure> {
    // SAFETY: the table holds pointers to descriptions, which their own classes free.
    unsafe {
        let table = &raw mut (*entry).properties_info;
        let Some(found) = sys::zend_hash_find(table, def.name.as_ptr()).as_ref() else { return Ok(0) };
        let inherited = &*found.value.ptr.cast::<zend_property_info>();
        if inherited.flags & sys::ZEND_ACC_PRIVATE != 0 && inherited.ce != entry {
            sys::zend_hash_del(table, def.name.as_ptr());
            return Ok(sys::ZEND_ACC_CHANGED);
        }
        let differs = |flag: u32| (inherited.flags ^ def.flags) & flag != 0;
        let fault = if inherited.ce == entry {
            "the name is taken"
        } else if inherited.flags & sys::ZEND_ACC_FINAL != 0 {
            "that is final"
        } else if differs(sys::ZEND_ACC_STATIC) {
            "only one of them is static"
        } else if differs(sys::ZEND_ACC_READONLY) {
            "only one of them is readonly"
        } else if def.flags & sys::ZEND_ACC_PPP_MASK > inherited.flags & sys::ZEND_ACC_PPP_MASK
            || def.flags & flags::SET_MASK > inherited.flags & flags::SET_MASK
        {
            "that is more visible"
        } else if spelling(startup, ty)? != spelling(startup, inherited.type_)? {
            "their types differ"
        } else {
            return Ok(inherited.flags & sys::ZEND_ACC_CHANGED);
        };
        let (name, owner) = (def.name.as_str(), Class::from_raw(inherited.ce));
        Err(format!("${name} cannot redeclare {owner:?}::${name}: {fault}"))
    }
}

/// The type in lower case. No type is `mixed`, since it admits the same values.
#[inline]
fn spelling(startup: &Startup, ty: zend_type) -> Result<Vec<u8>, Failure> {
    // SAFETY: the engine returns a new string, or null if there is no type.
    unsafe {
        let text = startup.guard(|| sys::zend_type_to_string(ty))?;
        Ok(if text.is_null() { b"mixed".into() } else { Str::from_raw(text).as_bytes().to_ascii_lowercase() })
    }
}

/// Outside arginfo, a class is an engine string and several are a list.
#[inline]
pub(super) fn declared_type(startup: &Startup, ty: &Type) -> Result<zend_type, Failure> {
    let class_type = |class: &ClassRef| -> Result<zend_type, Failure> {
        Ok(zend_type { ptr: startup.intern(class.name())?.cast(), type_mask: sys::_ZEND_TYPE_NAME_BIT })
    };
    let classes = ty.classes().iter().map(class_type).collect::<Result<Vec<_>, _>>()?;
    let union = class_union(&classes);
    Ok(zend_type { type_mask: ty.mask() | union.type_mask, ..union })
}

/// Any of `classes`, each a type that names one.
pub(super) fn class_union(classes: &[zend_type]) -> zend_type {
    let (ptr, type_mask) = match *classes {
        [] => (ptr::null_mut(), 0),
        [class] => (class.ptr, class.type_mask),
        // SAFETY: the list has room for them all, and the engine frees it.
        _ => unsafe {
            let bytes = offset_of!(sys::zend_type_list, types) + size_of_val(classes);
            let list = startup::malloc(bytes).cast::<sys::zend_type_list>();
            (*list).num_types = classes.len() as u32;
            ptr::copy_nonoverlapping(classes.as_ptr(), (&raw mut (*list).types).cast(), classes.len());
            (list.cast(), sys::_ZEND_TYPE_LIST_BIT | sys::_ZEND_TYPE_UNION_BIT)
        },
    };
    zend_type { ptr, type_mask }
}
