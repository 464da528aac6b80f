//! The parameters of a Rust closure, and how a call fetches them.

use super::Closure;
use crate::call::incoming::{Call, Param};
use crate::call::reference::{Out, Ref};
use crate::call::variadic::{NamedVariadic, Variadic};
use crate::call::{Callable, Proxy};
use crate::class::{Instance, PhpClass};
use crate::convert::FromPhp;
use crate::engine::Php;
use crate::error::Result;
use crate::value::{Array, Named, Object, Str, Value};

/// A type of a closure's parameter, for any lifetime that it has. A closure that takes it for each lifetime
/// cannot keep what it borrows.
#[doc(hidden)]
pub trait ClosureParam<Marker> {
    type At<'a>: Param<'a, 'a>;
}

#[doc(hidden)]
pub enum Owned {}

#[doc(hidden)]
pub enum Borrowed {}

impl<T: for<'a, 'r> FromPhp<'a, 'r>> ClosureParam<Owned> for T {
    type At<'a> = T;
}

macro_rules! borrowed {
    ($([$($generics:tt)*] $ty:ty => $at:ty;)*) => {$(
        impl<$($generics)*> ClosureParam<Borrowed> for $ty {
            type At<'a> = $at;
        }
    )*};
}

macro_rules! borrowed_values {
    ($([$($generics:tt)*] $ty:ty => $at:ty;)*) => {$(
        borrowed! {
            [$($generics)*] $ty => $at;
            [$($generics)*] Variadic<$ty> => Variadic<$at>;
        }
    )*};
}

borrowed_values! {
    [] &str => &'a str;
    [] &[u8] => &'a [u8];
    [] Value<'_> => Value<'a>;
    [] &Value<'_> => &'a Value<'a>;
    [] Str<'_> => Str<'a>;
    [] &Str<'_> => &'a Str<'a>;
    [] Array<'_> => Array<'a>;
    [] &Array<'_> => &'a Array<'a>;
    [] Object<'_> => Object<'a>;
    [] &Object<'_> => &'a Object<'a>;
    [] Callable<'_> => Callable<'a>;
    [] Closure<'_> => Closure<'a>;
    [T: PhpClass] &T => &'a T;
    [T: PhpClass] &mut T => &'a mut T;
    [T: PhpClass] Instance<'_, T> => Instance<'a, T>;
    [I: ?Sized + Named] Proxy<'_, I> => Proxy<'a, I>;
}

borrowed! {
    [] Php<'_> => Php<'a>;
    [T: for<'x, 'r> FromPhp<'x, 'r>] Ref<'_, T> => Ref<'a, T>;
    [T] Out<'_, T> => Out<'a, T>;
    [T: for<'x, 'r> FromPhp<'x, 'r>] NamedVariadic<'_, T> => NamedVariadic<'a, T>;
}

impl<T: for<'a, 'r> FromPhp<'a, 'r>> ClosureParam<Owned> for Variadic<T> {
    type At<'a> = Self;
}

/// All of a closure's parameters, as nested pairs: `(A, (B, ()))`. So are their markers.
pub(super) trait Params<Markers> {
    type At<'a>;

    fn fetch<'a>(call: &mut Call<'a, 'a>) -> Result<Self::At<'a>>;
}

impl Params<()> for () {
    type At<'a> = ();

    #[inline(always)]
    fn fetch<'a>(_: &mut Call<'a, 'a>) -> Result<()> {
        Ok(())
    }
}

impl<First: ClosureParam<Marker>, Marker, Rest: Params<Markers>, Markers> Params<(Marker, Markers)>
    for (First, Rest)
{
    type At<'a> = (First::At<'a>, Rest::At<'a>);

    #[inline(always)]
    fn fetch<'a>(call: &mut Call<'a, 'a>) -> Result<Self::At<'a>> {
        Ok((call.param()?, Rest::fetch(call)?))
    }
}
