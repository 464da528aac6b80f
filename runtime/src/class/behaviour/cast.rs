//! `(int)`, `(float)` and `(bool)`.

use std::ffi::c_int;

use super::pin::Receiver;
use super::{Behaviours, OnInstance, any_layer, inherited, layers};
use crate::class::{PhpClass, StateRef};
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_object, zend_object_handlers, zend_result, zval};
use crate::value::{Object, Value};

type Cast<To> = Option<OnInstance<To>>;

/// The casts of one class.
#[derive(Clone, Copy)]
pub(super) struct Casts {
    pub(super) int: Cast<i64>,
    float: Cast<f64>,
    bool: Cast<bool>,
}

impl Casts {
    pub(super) const NONE: Self = Self { int: None, float: None, bool: None };
}

/// A class that can be cast to `To`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be cast: write `impl From<&{Self}> for {To}`, or `TryFrom` if it can fail",
    label = "no conversion from a reference"
)]
pub trait CastsTo<To>: PhpClass {
    /// Converts.
    fn cast(&self) -> Result<To>;
}

#[diagnostic::do_not_recommend]
impl<T: PhpClass, To: for<'a> TryFrom<&'a T, Error: Into<Error>>> CastsTo<To> for T {
    #[inline(always)]
    fn cast(&self) -> Result<To> {
        To::try_from(self).map_err(Into::into)
    }
}

macro_rules! casts {
    ($($method:ident $field:ident $ty:ident,)*) => {
        impl Behaviours {$(
            #[doc = concat!("`Into<", stringify!($ty), ">`.")]
            pub const fn $method<T: CastsTo<$ty>>(mut self) -> Self {
                self.casts.$field = Some(convert::<T, $ty>);
                self.with_handlers()
            }
        )*}
    };
}

casts!(cast_to_i64 int i64, cast_to_f64 float f64, cast_to_bool bool bool,);

unsafe fn convert<T: CastsTo<To>, To>(object: &Object<'_>) -> Result<To> {
    // SAFETY: the object is an instance of `T`.
    unsafe { StateRef::<T>::new(object) }?.cast()
}

pub(super) fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    if any_layer!(T, |layer| !matches!(layer.own.casts, Casts { int: None, float: None, bool: None })) {
        handlers.cast_object = Some(cast::<T>);
    }
}

unsafe extern "C" fn cast<T: PhpClass>(
    object: *mut zend_object,
    result: *mut zval,
    to: c_int,
) -> zend_result {
    let int = layers::<T>().find_map(|layer| layer.own.casts.int);
    let float = layers::<T>().find_map(|layer| layer.own.casts.float);
    let bool = layers::<T>().find_map(|layer| layer.own.casts.bool);
    // A class with operators is never made a number for the operators that it lacks.
    let is_number = to as u32 == sys::_IS_NUMBER && !any_layer!(T, |layer| !layer.own.operators.is_empty());
    // SAFETY: the object is an instance of each layer, and `result` is there to be written.
    unsafe {
        match (to as u32, int, float, bool) {
            (sys::_IS_BOOL, _, _, Some(cast)) => finish(object, result, cast, Value::bool),
            (to, _, Some(cast), _) if to == sys::IS_DOUBLE || is_number => {
                finish(object, result, cast, Value::float)
            }
            (to, Some(cast), ..) if to == sys::IS_LONG || is_number => {
                finish(object, result, cast, Value::int)
            }
            _ => inherited::<T>().cast_object.unwrap_unchecked()(object, result, to),
        }
    }
}

/// An error is reported as a success, or the engine would add a warning or an error of its own.
#[inline(always)]
unsafe fn finish<To: Default>(
    object: *mut zend_object,
    result: *mut zval,
    cast: OnInstance<To>,
    to_value: fn(crate::Php<'static>, To) -> Value<'static>,
) -> zend_result {
    // SAFETY: as in `cast`. The value is a scalar, which is good in any request.
    unsafe {
        let value = boundary::enter_from_script(|php| cast(&Receiver::new(php, object)));
        to_value(crate::Php::assume(), value.unwrap_or_default()).write_to(result);
    }
    sys::SUCCESS
}
