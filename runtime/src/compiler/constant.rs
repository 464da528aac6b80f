//! The constants in compiled code.

use std::fmt;
use std::marker::PhantomData;

use super::table;
use crate::sys::{self, zval};
use crate::value::Value;

/// A constant operand.
#[derive(Clone, Copy, Debug)]
pub enum ConstValue<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`.
    String(&'a [u8]),
    /// An `array`.
    Array(ConstArray<'a>),
    /// An expression that is evaluated when it is first needed, such as the default `self::LIMIT`.
    Expression,
}

impl ConstValue<'_> {
    /// # Safety
    /// The zval is a literal, or part of one, of an op array that lives for the lifetime.
    #[inline]
    pub(super) unsafe fn read(value: *const zval) -> Self {
        // SAFETY: the caller's contract; the tag says what the first word is.
        unsafe {
            match Value::tag_of(value) {
                sys::IS_UNDEF | sys::IS_NULL => Self::Null,
                tag @ (sys::IS_FALSE | sys::IS_TRUE) => Self::Bool(tag == sys::IS_TRUE),
                sys::IS_LONG => Self::Int((*value).value.lval),
                sys::IS_DOUBLE => Self::Float((*value).value.dval),
                sys::IS_STRING => Self::String(table::bytes((*value).value.str_).unwrap_or_default()),
                sys::IS_ARRAY => Self::Array(ConstArray((*value).value.arr, PhantomData)),
                _ => Self::Expression,
            }
        }
    }
}

/// A key of a [`ConstArray`] or of a jump table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstKey<'a> {
    /// An `int`.
    Int(i64),
    /// A `string`.
    String(&'a [u8]),
}

/// A constant array.
#[derive(Clone, Copy)]
pub struct ConstArray<'a>(*mut sys::zend_array, PhantomData<&'a ()>);

impl<'a> ConstArray<'a> {
    /// The keys and values, in order.
    pub fn iter(self) -> impl Iterator<Item = (ConstKey<'a>, ConstValue<'a>)> {
        // SAFETY: the op array keeps a reference, so a script that writes to the array copies it first.
        unsafe { table::entries(self.0).map(|(key, value)| (key, ConstValue::read(value))) }
    }
}

impl fmt::Debug for ConstArray<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
