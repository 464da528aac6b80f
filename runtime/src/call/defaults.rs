//! What can be known of a default before any call.

use std::marker::PhantomData;

use super::signature::{Arity, ParamDef};
use crate::value::Type;

/// The least and the greatest `int` that a parameter takes.
pub type IntRange = (i128, i128);

/// Tells generated code the `IntRange` of a concrete type. An inherent constant wins over that of [`Unbounded`].
pub struct Bounds<T>(PhantomData<T>);

/// The answer of [`Bounds`] for other types.
pub trait Unbounded {
    /// Any `int`.
    const INTS: IntRange = ANY_INT;
}

impl<T> Unbounded for Bounds<T> {}

pub(super) const ANY_INT: IntRange = (i64::MIN as i128, i64::MAX as i128);

macro_rules! bounds {
    ($($integer:ty),*) => {$(
        bounds!(@for $integer, $integer);
        bounds!(@for Option<$integer>, $integer);
    )*};
    (@for $ty:ty, $integer:ty) => {
        impl Bounds<$ty> {
            /// What the type holds.
            pub const INTS: IntRange = (<$integer>::MIN as i128, <$integer>::MAX as i128);
        }
    };
}

bounds!(i8, i16, i32, u8, u16, u32, u64, usize);

/// Fails the build if the default of parameter `index`, of type `default`, could never be used.
/// `number` is its value, if it is written as an integer.
#[inline]
pub const fn check_default(params: &[ParamDef], index: usize, default: Type, number: Option<i128>) {
    let param = &params[index];
    assert!(param.is_visible(), "PHP does not see this parameter: remove its default");
    assert!(
        !param.is_reference && !param.is_variadic,
        "a reference or a variadic has no default: remove it; `Option` makes a reference optional"
    );
    assert!(param.ty.can_default_to(&default), "this default does not have the parameter's type");
    if let Some(number) = number {
        assert!(
            param.ints.0 <= number && number <= param.ints.1,
            "this default is out of the parameter's range"
        );
    }
    assert!(
        Arity::of(params.split_at(index).1).min == 0,
        "a required parameter follows this default: move it earlier, or give it a default too"
    );
}
