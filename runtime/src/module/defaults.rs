//! Spells the default of a parameter as PHP source, for Reflection and for the gaps that named arguments leave.

use std::ptr;

use super::items::{Export, ITEMS};
use crate::call::defaults::IntRange;
use crate::call::signature::{ConstantFn, FindConstant, FunctionDef, ParamDef};
use crate::class::def::ConstDef;
use crate::sys;
use crate::value::Constant;
use crate::value::constant::{FloatWriter, write_float};

impl ParamDef {
    /// Gives the parameter a default. This runs at compile time, so only the code that it chooses is linked.
    #[inline]
    pub const fn with_default(
        self,
        default: ConstantFn,
        default_path: &'static [&'static str],
        ints: IntRange,
    ) -> Self {
        let holds_floats = self.ty.plain_tags() & (sys::MAY_BE_DOUBLE | sys::MAY_BE_ARRAY) != 0;
        let floats = if holds_floats { Some(write_float as FloatWriter) } else { None };
        let exported_name = if default_path.is_empty() { None } else { Some(exported_name as FindConstant) };
        Self { optional: true, default: Some(default), default_path, exported_name, ints, floats, ..self }
    }
}

/// The source, or why the default could never be used.
pub(crate) fn default_source(function: &FunctionDef, param: &ParamDef) -> Result<String, String> {
    let value = checked_default(param)?;
    if let Some(name) = param.exported_name.and_then(|find| find(function, param.default_path, &value)) {
        return Ok(name);
    }
    let mut source = String::new();
    value.write_source(&mut source, param.floats).map_err(|_| "the parameter cannot be a float")?;
    Ok(source)
}

fn checked_default(param: &ParamDef) -> Result<Constant, String> {
    let (least, greatest) =
        (param.ints.0.max(i64::MIN.into()) as i64, param.ints.1.min(i64::MAX.into()) as i64);
    match param.default.map_or(Ok(Constant::Null), |default| default())? {
        Constant::Int(number) if !(least..=greatest).contains(&number) => {
            Err(format!("{number} is not between {least} and {greatest}"))
        }
        value => Ok(value),
    }
}

/// The PHP name of the constant that Rust calls `path`, if one is exported and has this value.
#[inline]
fn exported_name(function: &FunctionDef, path: &[&str], value: &Constant) -> Option<String> {
    let (name, owner) = path.split_last().map(|(name, rest)| (*name, rest.last().copied()))?;
    let is_it = |def: &ConstDef| unqualified(def.name) == name && (def.value)().as_ref() == Ok(value);
    let mut blocks = Vec::new();
    for item in ITEMS.iter() {
        if let Export::Members(def) = item.export {
            blocks.push(def);
        }
    }
    let class = match owner {
        Some("Self") => {
            blocks.iter().find(|def| def.methods.as_ptr_range().contains(&ptr::from_ref(function)))
        }
        Some(owner) => blocks.iter().find(|def| unqualified(def.class.name()) == owner),
        None => None,
    };
    let Some(class) = class.map(|def| def.class.name()) else {
        return ITEMS.iter().find_map(|item| match item.export {
            Export::Const(def) if is_it(def) => Some(def.name.to_owned()),
            _ => None,
        });
    };
    let is_public_and_it = |def: &&ConstDef| def.flags & sys::ZEND_ACC_PUBLIC != 0 && is_it(def);
    let mut own = blocks.iter().filter(|def| def.class.name() == class);
    let constant = own.find_map(|def| def.constants.iter().find(is_public_and_it))?;
    Some(format!("{class}::{}", constant.name))
}

#[inline(never)]
fn unqualified(name: &str) -> &str {
    name.rsplit('\\').next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::call::defaults::Bounds;

    #[test]
    fn a_constant_that_the_parameter_cannot_hold_is_refused() {
        let param =
            ParamDef::of::<u8>(c"byte").with_default(|| Ok(Constant::Int(256)), &[], Bounds::<u8>::INTS);
        assert_eq!(checked_default(&param), Err("256 is not between 0 and 255".to_owned()));
    }
}
