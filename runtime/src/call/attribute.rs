//! Describes a PHP attribute that is applied to something. The macros build these as constants.

use super::signature::ConstantFn;
use crate::value::ClassRef;

/// `#[Class(arguments)]`.
pub struct AttributeDef {
    /// Its class, which need not exist until the attribute is instantiated.
    pub class: ClassRef,
    /// The arguments, each with its name if it is a named one.
    pub arguments: &'static [(Option<&'static str>, ConstantFn)],
}
