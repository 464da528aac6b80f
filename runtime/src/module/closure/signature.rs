//! Reads a PHP signature from the type of a Rust closure, and calls the closure.

use std::cell::RefCell;

use super::Closure;
use crate::call::incoming::{Call, Param, invoke};
use crate::call::reference::{Out, Ref};
use crate::call::signature::{ParamDef, Shape};
use crate::call::variadic::{NamedVariadic, Variadic};
use crate::call::{Callable, Proxy};
use crate::class::{Instance, PhpClass, Trace, Tracer};
use crate::convert::{FromPhp, IntoPhp};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{zend_execute_data, zval};
use crate::value::{Array, Named, Object, Str, Type, Value};

/// The parameters, which have no names yet, and the result.
#[doc(hidden)]
pub struct Signature {
    pub(super) params: &'static [ParamDef],
    pub(super) returns: Type,
}

impl Signature {
    pub(super) const fn check_names(&self, mut names: usize) {
        let mut params = self.params;
        while let [param, rest @ ..] = params {
            names = names.wrapping_sub(param.is_visible() as usize);
            params = rest;
        }
        assert!(names == 0, "give one name for each parameter of the closure that PHP sees");
    }
}

/// The closure is an `Fn`.
#[doc(hidden)]
pub enum Shared {}

/// The closure is an `FnMut`.
#[doc(hidden)]
pub enum Exclusive {}

/// The closure is an `Fn` whose first parameter borrows what is kept beside it.
#[doc(hidden)]
pub enum Lending {}

/// Values that the cycle collector sees, and the closure that they are lent to.
#[doc(hidden)]
pub struct Capturing<C, F>(pub(super) C, pub(super) F);

/// A Rust closure that PHP can call. `Marker` is inferred, and tells the signatures apart.
///
/// # Safety
/// Only Howdah implements this.
#[diagnostic::on_unimplemented(
    message = "PHP cannot call this closure",
    label = "not a closure that PHP can call",
    note = "it must be `'static`, have at most eight parameters with their types written out, and take and return types from the guide's table",
    note = "only a whole parameter can borrow: write `Option<String>`, not `Option<&str>`",
    note = "a closure that changes what it captured goes to `Closure::new_mut`"
)]
pub unsafe trait ClosureFn<Marker, Mode>: Sized + 'static {
    #[doc(hidden)]
    const SIGNATURE: &'static Signature;

    /// The body of its handler. The pointers are those that the engine passed.
    #[doc(hidden)]
    unsafe fn handle(this: &RefCell<Self>, frame: *mut zend_execute_data, result: *mut zval);

    /// Reports the captured values that can be seen, as [`Trace`] does.
    #[doc(hidden)]
    fn trace_captures(&self, _tracer: &mut Tracer<'_>) {}
}

/// The part of [`ClosureFn`] from which `Marker` can be inferred for an `impl Fn`.
#[doc(hidden)]
pub trait HasSignature<Marker, Mode> {}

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

/// Gives the call one lifetime, since a closure's parameters have only one.
#[inline(always)]
fn narrowed<'a, 'r>(call: Call<'a, 'r>) -> Call<'a, 'a> {
    // SAFETY: only the brand changes, and what is put in the call's scope is good for the whole request.
    unsafe { std::mem::transmute::<Call<'a, 'r>, Call<'a, 'a>>(call) }
}

#[cold]
fn reentered() -> Error {
    Error::misuse("Cannot call a closure that changes its state while it is running")
}

macro_rules! closures {
    () => { closures!(@modes); };
    ($first:ident $marker:ident $($rest:ident)*) => {
        closures!(@modes $first $marker $($rest)*);
        closures!($($rest)*);
    };
    (@modes $($param:ident $marker:ident)*) => {
        closures!(@opaque Shared Fn $($param $marker)*);
        closures!(@opaque Exclusive FnMut $($param $marker)*);
        closures!(@one Shared Fn try_borrow [F] $($param $marker)*);
        closures!(@one Exclusive FnMut try_borrow_mut [F] $($param $marker)*);
        closures!(@one Lending Fn try_borrow [Capturing<C, F>, C] $($param $marker)*);
    };
    (@opaque $mode:ident $kind:ident $($param:ident $marker:ident)*) => {
        impl<F, R, $($param: ClosureParam<$marker>, $marker),*> HasSignature<(fn($($param),*) -> R, $($marker),*), $mode> for F
        where
            F: $kind($($param),*) -> R,
        {
        }
    };
    (@one $mode:ident $kind:ident $borrow:ident [$this:ty $(, $captures:ident)?] $($param:ident $marker:ident)*) => {
        #[diagnostic::do_not_recommend]
        // SAFETY: the signature describes what `handle` fetches and returns.
        unsafe impl<F, R, $($captures: Trace + 'static,)? $($param: ClosureParam<$marker>, $marker),*>
            ClosureFn<(fn($($param),*) -> R, $($marker),*), $mode> for $this
        where
            // The first bound infers the types, and the second is the one that is called.
            F: $kind($(&$captures,)? $($param),*) -> R + for<'a> $kind($(&$captures,)? $($param::At<'a>),*) -> R + 'static,
            R: for<'r> IntoPhp<'r>,
        {
            const SIGNATURE: &'static Signature =
                &Signature { params: &[$(<$param::At<'static> as Param>::DEF),*], returns: <R as IntoPhp>::TYPE };

            $(fn trace_captures(&self, tracer: &mut Tracer<'_>) {
                $captures::trace(&self.0, tracer);
            })?

            #[allow(non_snake_case, unused_mut)]
            unsafe fn handle(this: &RefCell<Self>, frame: *mut zend_execute_data, result: *mut zval) {
                fn apply<R, $($captures,)? $($param),*>(
                    (mut body, $($captures)?): (impl FnMut($(&$captures,)? $($param),*) -> R, $(&$captures)?),
                    ($($param,)*): ($($param,)*),
                ) -> R {
                    body($($captures,)? $($param),*)
                }
                const COUNT: usize = <[&str]>::len(&[$(stringify!($param)),*]);
                let shape = const { &Shape::<COUNT>::of(&[$(<$param::At<'static> as Param>::DEF),*]) };
                // SAFETY: the caller's contract.
                unsafe {
                    invoke(frame, result, shape, as_body(|call| {
                        let (php, mut call) = (call.php(), narrowed(call));
                        // The closure is borrowed after the arguments are converted, since that can run PHP code.
                        let arguments = ($(call.param::<$param::At<'_>>()?,)*);
                        let mut body = this.$borrow().map_err(|_| reentered())?;
                        let outcome = apply::<R, $($captures,)? $($param::At<'_>),*>(lend!($mode body), arguments);
                        drop(body);
                        Ok(call.finish(outcome)?.rebrand(php))
                    }));
                }
            }
        }
    };
}

macro_rules! lend {
    (Shared $body:ident) => {
        (&*$body,)
    };
    (Exclusive $body:ident) => {
        (&mut *$body,)
    };
    (Lending $body:ident) => {
        (&$body.1, &$body.0)
    };
}

/// Makes the compiler infer a closure for all lifetimes.
#[inline(always)]
fn as_body<F: Copy + for<'a, 'r> Fn(Call<'a, 'r>) -> Result<Value<'r>>>(body: F) -> F {
    body
}

closures!(P1 M1 P2 M2 P3 M3 P4 M4 P5 M5 P6 M6 P7 M7 P8 M8);
