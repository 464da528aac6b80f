//! The engine's description of a closure's function.
//!
//! Reflection keeps pointers into it, so there is one for each signature, and it is never freed.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::mem::{self, offset_of};
use std::ptr;
use std::sync::{Mutex, PoisonError};

use super::signature::Signature;
use crate::call::signature::{Arity, FunctionDef, Handler, ParamDef};
use crate::error::{Error, Result};
use crate::literal;
use crate::module::{arginfo, properties, startup};
use crate::sys::{self, zend_function, zend_string, zend_type};
use crate::value::{Type, hash};

/// The addresses of the functions, by those of their signatures and names.
static FUNCTIONS: Mutex<BTreeMap<[usize; 3], usize>> = Mutex::new(BTreeMap::new());

/// The function with this signature. Parameters past the end of `names` are numbered.
#[inline]
pub(super) fn describe(
    signature: &'static Signature,
    names: &'static [&'static str],
    handler: Handler,
) -> Result<*const zend_function> {
    let key = [ptr::from_ref(signature).addr(), names.as_ptr().addr(), names.len()];
    let mut functions = FUNCTIONS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&address) = functions.get(&key) {
        return Ok(ptr::with_exposed_provenance(address));
    }
    let function = Box::into_raw(Box::new(build(signature, named(signature.params, names)?, handler)?));
    functions.insert(key, function.expose_provenance());
    Ok(function)
}

/// The parameters that PHP sees.
#[inline]
fn named(params: &[ParamDef], names: &[&str]) -> Result<&'static [ParamDef]> {
    let is_label = |name: &str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name
                .chars()
                .all(|letter| letter == '_' || letter.is_ascii_alphanumeric() || !letter.is_ascii())
    };
    if let Some((_, name)) =
        (0..).zip(names).find(|&(index, name)| !is_label(name) || names[..index].contains(name))
    {
        return Err(Error::misuse(format!(
            "A closure cannot have the parameter name {name:?}: it is invalid or repeated"
        )));
    }
    let params = params.iter().filter(|param| param.is_visible()).enumerate().map(|(index, param)| {
        let name = names.get(index).map_or_else(|| format!("arg{}", index + 1), |&name| name.to_owned());
        ParamDef { name: Box::leak(CString::new(name).unwrap_or_default().into_boxed_c_str()), ..*param }
    });
    Ok(params.collect::<Vec<_>>().leak())
}

/// Does what registration does for a function that has a name.
#[inline]
fn build(signature: &Signature, params: &'static [ParamDef], handler: Handler) -> Result<zend_function> {
    let entry = arginfo::function_entry(&FunctionDef {
        name: c"{closure}",
        doc: "",
        flags: 0,
        params,
        returns: Some(signature.returns),
        is_tentative: false,
        deprecation: None,
        attributes: &[],
        frameless: None,
        handler: Some(handler),
    })
    .map_err(Error::misuse)?;
    let is_variadic = params.last().is_some_and(|param| param.is_variadic);
    // SAFETY: the arginfo is new, with the result first. The fields that are not set here may be zero.
    unsafe {
        let arginfo = entry.arg_info.cast_mut();
        let types = [&signature.returns].into_iter().chain(params.iter().map(|param| &param.ty));
        for (index, ty) in types.enumerate() {
            name_classes(&mut (*arginfo.add(index)).type_, ty);
        }
        let mut function: zend_function = mem::zeroed();
        let internal = &mut function.internal_function;
        internal.type_ = sys::ZEND_INTERNAL_FUNCTION as u8;
        internal.fn_flags = sys::ZEND_ACC_PUBLIC
            | sys::ZEND_ACC_HAS_RETURN_TYPE
            | sys::ZEND_ACC_HAS_TYPE_HINTS
            | if is_variadic { sys::ZEND_ACC_VARIADIC } else { 0 };
        internal.function_name = literal!("{closure}").as_ptr();
        internal.num_args = entry.num_args - u32::from(is_variadic);
        internal.required_num_args = Arity::of(params).min;
        internal.arg_info = arginfo.add(1);
        internal.handler = Some(handler);
        sys::zend_set_function_arg_flags(&mut function);
        Ok(function)
    }
}

/// Replaces the C string that names the classes of a declared type with the engine's strings.
#[inline]
fn name_classes(declared: &mut zend_type, ty: &Type) {
    if declared.ptr.is_null() {
        return;
    }
    let classes = ty.classes();
    let classes = classes.iter().map(|class| zend_type {
        ptr: permanent_string(class.name()).cast(),
        type_mask: sys::_ZEND_TYPE_NAME_BIT,
    });
    let classes = properties::class_union(&classes.collect::<Vec<_>>());
    declared.ptr = classes.ptr;
    declared.type_mask = declared.type_mask & !arginfo::NAME_BIT | classes.type_mask;
}

/// A string like a [`Literal`](crate::Literal). What the engine interns during a request ends with it.
fn permanent_string(text: &str) -> *mut zend_string {
    let string = startup::malloc(offset_of!(zend_string, val) + text.len() + 8).cast::<zend_string>();
    // SAFETY: the memory is zeroed, and has room for the header and the bytes.
    unsafe {
        (*string).gc.refcount = 1;
        (*string).gc.u.type_info =
            sys::GC_STRING | sys::IS_STR_INTERNED | sys::IS_STR_PERSISTENT | sys::IS_STR_PERMANENT;
        (*string).h = hash::hash(text.as_bytes());
        (*string).len = text.len();
        ptr::copy_nonoverlapping(text.as_ptr(), (&raw mut (*string).val).cast(), text.len());
    }
    string
}
