//! Handles to PHP's values. Each owns one reference and is branded with the request's lifetime.

pub(crate) mod array;
mod class;
mod constant;
pub(crate) mod counted;
mod debug;
mod held;
mod literal;
mod object;
pub(crate) mod registry;
pub(crate) mod string;
mod ty;
mod zval;

pub use array::{Array, Iter, Key, Values};
pub use class::{Class, ClassRef, Named};
pub use constant::{Constant, IntoConstant};
pub use held::{Handle, Held, HeldArray, HeldObject, HeldStr, HeldValue};
pub use literal::{Literal, LiteralStorage};
pub use object::Object;
pub use string::Str;
pub use ty::{Detail, Type};
pub use zval::{Kind, Value};
