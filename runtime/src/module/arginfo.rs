//! Turns descriptions of functions into the engine's function entries and arginfo.
//!
//! The engine keeps pointers into all of it, so it is built once and never freed.

use std::ffi::{CString, c_char};
use std::mem::{self, ManuallyDrop};
use std::ptr;

use super::defaults::default_source;
use super::startup::Failure;
use crate::call::signature::{Arity, FunctionDef};
use crate::sys::{self, zend_function_entry, zend_internal_arg_info, zend_type};
use crate::value::Type;

/// Marks a type whose classes are named by a C string.
#[cfg(php83)]
pub(super) const NAME_BIT: u32 = sys::_ZEND_TYPE_LITERAL_NAME_BIT;
#[cfg(not(php83))]
pub(super) const NAME_BIT: u32 = sys::_ZEND_TYPE_NAME_BIT;

/// A table of entries, ended by an empty one.
pub(super) fn function_table<'a>(
    functions: impl Iterator<Item = &'a FunctionDef> + Clone,
) -> Result<*const zend_function_entry, Failure> {
    let (count, slots) = functions
        .clone()
        .fold((0, 0), |(count, slots), function| (count + 1, slots + function.params.len() + 1));
    let (mut table, mut arginfo) = (Vec::with_capacity(count + 1), room(slots));
    for function in functions {
        table.push(describe(function, &mut arginfo)?);
    }
    // SAFETY: all zeros is the end marker.
    table.push(unsafe { mem::zeroed() });
    Ok(table.leak().as_mut_ptr())
}

pub(super) fn function_entry(function: &FunctionDef) -> Result<zend_function_entry, Failure> {
    describe(function, &mut room(function.params.len() + 1))
}

/// Room for so many elements of arginfo, which never move.
fn room(slots: usize) -> ManuallyDrop<Vec<zend_internal_arg_info>> {
    ManuallyDrop::new(Vec::with_capacity(slots))
}

/// Makes the entry, and appends its arginfo. There must be room for the result and each parameter.
fn describe(
    function: &FunctionDef,
    arginfo: &mut Vec<zend_internal_arg_info>,
) -> Result<zend_function_entry, Failure> {
    let arity = Arity::of(function.params);
    let tentative = if function.is_tentative { sys::HOWDAH_IS_TENTATIVE_BIT } else { 0 };
    // The first element describes the result, with the number of required arguments in place of a name.
    let start = arginfo.len();
    arginfo.push(zend_internal_arg_info {
        name: ptr::without_provenance(arity.min as usize),
        type_: flagged_type(function.returns.as_ref(), tentative),
        default_value: ptr::null(),
    });
    for (index, param) in (0..).zip(function.params.iter().filter(|param| param.is_visible())) {
        let has_default = index >= arity.min && !param.is_variadic;
        let default_value =
            if has_default { default_source(function, param).map(leak) } else { Ok(ptr::null()) };
        let variadic = if param.is_variadic { sys::HOWDAH_IS_VARIADIC_BIT } else { 0 };
        let by_reference = u32::from(param.is_reference) << sys::HOWDAH_SEND_MODE_SHIFT;
        arginfo.push(zend_internal_arg_info {
            name: param.name.as_ptr(),
            type_: flagged_type(param.is_typed.then_some(&param.ty), variadic | by_reference),
            default_value: default_value.map_err(|cause| {
                let (function, param) = (function.name.to_string_lossy(), param.name.to_string_lossy());
                format!("the default of ${param} in {function}() is invalid: {cause}")
            })?,
        });
    }
    // SAFETY: the fields that later versions add may be null.
    let mut entry: zend_function_entry = unsafe { mem::zeroed() };
    entry.fname = function.name.as_ptr();
    entry.handler = function.handler;
    // The VM would not report a deprecation, or act on an attribute.
    #[cfg(php84)]
    if function.deprecation.is_none() && function.attributes.is_empty() {
        entry.frameless_function_infos = function.frameless.map_or(ptr::null(), |table| table.entries());
    }
    entry.num_args = (arginfo.len() - start - 1) as u32;
    entry.arg_info = arginfo.as_ptr().wrapping_add(start);
    entry.flags = function.flags | function.deprecation.map_or(0, |_| sys::ZEND_ACC_DEPRECATED);
    Ok(entry)
}

/// A type, or none, with the flags that share its mask.
#[inline(always)]
fn flagged_type(ty: Option<&Type>, flags: u32) -> zend_type {
    let plain = ty
        .filter(|ty| ty.is_declarable())
        .map_or(zend_type { ptr: ptr::null_mut(), type_mask: 0 }, arginfo_type);
    zend_type { type_mask: plain.type_mask | flags, ..plain }
}

#[inline(always)]
fn arginfo_type(ty: &Type) -> zend_type {
    if ty.has_classes() { class_type(ty) } else { zend_type { ptr: ptr::null_mut(), type_mask: ty.mask() } }
}

/// In arginfo, classes are one C string, which the engine splits at `|`.
fn class_type(ty: &Type) -> zend_type {
    let names: Vec<&str> = ty.classes().iter().map(|class| class.name()).collect();
    zend_type { ptr: leak(names.join("|")).cast_mut().cast(), type_mask: ty.mask() | NAME_BIT }
}

fn leak(text: String) -> *const c_char {
    CString::new(text).unwrap_or_else(|_| unreachable!("names and PHP source hold no NUL")).into_raw()
}
