//! Handles to PHP's values. Each owns one reference and is branded with the request's lifetime.

pub(crate) mod array;
mod cascade;
mod class;
pub(crate) mod constant;
pub(crate) mod counted;
pub(crate) mod debug;
pub(crate) mod garbage;
pub(crate) mod hash;
mod held;
mod held_vec;
mod literal;
mod object;
pub(crate) mod registry;
mod resource;
pub(crate) mod string;
mod string_buf;
mod ty;
pub(crate) mod utf8;
mod zval;

pub use array::{Array, IntoIter, Iter, Key, Values};
pub use class::{Class, ClassRef, Named};
pub use constant::{Constant, IntoConstant};
pub use held::{Handle, Held, HeldArray, HeldObject, HeldStr, HeldValue};
pub use held_vec::HeldVec;
pub use literal::{Literal, LiteralStorage};
pub use object::Object;
pub use resource::Resource;
pub use string::Str;
pub use string_buf::StrBuf;
pub use ty::{Detail, ShapeField, Type};
pub use zval::{Kind, Value};
