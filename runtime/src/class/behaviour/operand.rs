//! The two sides of an operator or a comparison.

use std::marker::PhantomData;
use std::ops::Deref;

use crate::class::{Instance, PhpClass, StateRef};
use crate::convert::{FromPhp, Scope};
use crate::error::{Error, Result};
use crate::value::{Object, Type, Value};

/// Says which values can stand on one side, and what Rust makes of them.
pub trait Side<'a, 'r> {
    /// What the trait's method is given.
    type Taken;

    /// A value that has been found to be for this side.
    type Fit;

    /// `value`, if it is for this side.
    fn fit(value: &'a Value<'r>) -> Option<Self::Fit>;

    /// Converts it.
    fn take(fit: Self::Fit, scope: &'a Scope<'r>) -> Result<Self::Taken>;
}

/// The class itself: an instance, or a value of a type that it lists `From` for.
pub struct Own<T, C>(PhantomData<(T, C)>);

/// Any other type.
pub struct Other<X>(PhantomData<X>);

/// The struct of an operand.
pub enum Operand<'a, T: PhpClass> {
    /// It is an object's.
    Borrowed(StateRef<'a, T>),
    /// It was made from another type.
    Converted(T),
}

impl<T: PhpClass> Deref for Operand<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Borrowed(state) => state,
            Self::Converted(state) => state,
        }
    }
}

/// The types that convert to `T`, as a list: `(A, (B, ()))`.
pub trait Sources<'a, 'r, T> {
    /// Whether `value` has one of the types.
    fn any_fits(value: &Value<'r>) -> bool;

    /// Converts from the first type that fits.
    fn convert(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<T>;
}

impl<'r, T: PhpClass> Sources<'_, 'r, T> for () {
    #[inline(always)]
    fn any_fits(_: &Value<'r>) -> bool {
        false
    }

    fn convert(value: &Value<'r>, _: &Scope<'r>) -> Result<T> {
        Err(Error::wrong_type(&Type::class(const { &T::CLASS }), value))
    }
}

impl<'a, 'r, T, X, Rest> Sources<'a, 'r, T> for (X, Rest)
where
    X: FromPhp<'a, 'r> + TryInto<T, Error: Into<Error>>,
    Rest: Sources<'a, 'r, T>,
{
    #[inline(always)]
    fn any_fits(value: &Value<'r>) -> bool {
        takes::<X>(value) || Rest::any_fits(value)
    }

    /// An `int` is taken as a `float` only if no type takes it as it is.
    #[inline(always)]
    fn convert(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<T> {
        if X::TYPE.admits(value) || !Rest::any_fits(value) {
            Other::<X>::take(value, scope)?.try_into().map_err(Into::into)
        } else {
            Rest::convert(value, scope)
        }
    }
}

impl<'a, 'r: 'a, T: PhpClass, C: Sources<'a, 'r, T>> Side<'a, 'r> for Own<T, C> {
    type Taken = Operand<'a, T>;
    type Fit = Result<&'a Instance<'r, T>, &'a Value<'r>>;

    #[inline(always)]
    fn fit(value: &'a Value<'r>) -> Option<Self::Fit> {
        match value.as_object().and_then(Object::downcast::<T>) {
            Some(instance) => Some(Ok(instance)),
            None => C::any_fits(value).then_some(Err(value)),
        }
    }

    #[inline(always)]
    fn take(fit: Self::Fit, scope: &'a Scope<'r>) -> Result<Self::Taken> {
        match fit {
            Ok(instance) => instance.borrow().map(Operand::Borrowed),
            Err(value) => C::convert(value, scope).map(Operand::Converted),
        }
    }
}

impl<'a, 'r: 'a, X: FromPhp<'a, 'r>> Side<'a, 'r> for Other<X> {
    type Taken = X;
    type Fit = &'a Value<'r>;

    #[inline(always)]
    fn fit(value: &'a Value<'r>) -> Option<Self::Fit> {
        takes::<X>(value).then_some(value)
    }

    #[inline(always)]
    fn take(value: Self::Fit, scope: &'a Scope<'r>) -> Result<X> {
        X::from_php(value, scope).map_err(|error| error.about("Operand"))
    }
}

#[inline(always)]
fn takes<'a, 'r, X: FromPhp<'a, 'r>>(value: &Value<'r>) -> bool {
    X::TYPE.admits(value) || value.as_int().is_some() && X::TYPE.mask() & crate::sys::MAY_BE_DOUBLE != 0
}

/// The left operand, the right one, and the scope of their conversion.
pub type Operands<'a, 'r> = (&'a Value<'r>, &'a Value<'r>, &'a Scope<'r>);

/// Runs `body` on both sides, if both fit.
#[inline(always)]
pub(super) fn with_sides<'a, 'r, L: Side<'a, 'r>, R: Side<'a, 'r>, O>(
    (left, right, scope): Operands<'a, 'r>,
    body: impl FnOnce(L::Taken, R::Taken) -> Result<O>,
) -> Result<Option<O>> {
    if let Some(left) = L::fit(left)
        && let Some(right) = R::fit(right)
    {
        body(L::take(left, scope)?, R::take(right, scope)?).map(Some)
    } else {
        Ok(None)
    }
}
