//! Reads a PHP signature from the type of a Rust closure, and calls the closure.

use std::cell::RefCell;

use super::params::{ClosureParam, Params};
use crate::call::incoming::{Call, Param, invoke};
use crate::call::signature::{ParamDef, Shape};
use crate::class::{Trace, Tracer};
use crate::convert::IntoPhp;
use crate::error::{Error, Result};
use crate::sys::{zend_execute_data, zval};
use crate::value::{Type, Value};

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

/// Gives the call one lifetime, since a closure's parameters have only one.
#[inline(always)]
fn narrowed<'a, 'r>(call: Call<'a, 'r>) -> Call<'a, 'a> {
    // SAFETY: only the brand changes, and what is put in the call's scope is good for the whole request.
    unsafe { std::mem::transmute::<Call<'a, 'r>, Call<'a, 'a>>(call) }
}

/// Makes the compiler infer a closure for all lifetimes.
#[inline(always)]
fn as_body<F: Copy + for<'a, 'r> Fn(Call<'a, 'r>) -> Result<Value<'r>>>(body: F) -> F {
    body
}

/// The body of a closure's handler. `run` borrows the closure, which must wait until the arguments are converted,
/// since that can run PHP code.
///
/// # Safety
/// As for [`invoke`], with a `shape` that describes `P`.
#[inline(always)]
unsafe fn answer<P: Params<Markers>, Markers, R: for<'r> IntoPhp<'r>, const N: usize>(
    (frame, result): (*mut zend_execute_data, *mut zval),
    shape: &'static Shape<N>,
    run: impl Copy + Fn(P::At<'_>) -> Option<R>,
) {
    let body = as_body(|call| {
        let (php, mut call) = (call.php(), narrowed(call));
        let outcome = run(P::fetch(&mut call)?).ok_or_else(reentered)?;
        Ok(call.finish(outcome)?.rebrand(php))
    });
    // SAFETY: the caller's contract.
    unsafe { invoke(frame, result, shape, body) }
}

/// A closure that takes `Arguments`, which are nested pairs.
trait Apply<Arguments, R> {
    fn apply(self, arguments: Arguments) -> R;
}

macro_rules! pairs {
    () => { () };
    ($first:tt $($rest:tt)*) => { ($first, pairs!($($rest)*)) };
}

macro_rules! apply {
    ($($param:ident)*) => {
        impl<F: FnOnce($($param),*) -> R, R, $($param),*> Apply<pairs!($($param)*), R> for F {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn apply(self, pairs!($($param)*): pairs!($($param)*)) -> R {
                self($($param),*)
            }
        }
    };
}

#[cold]
fn reentered() -> Error {
    Error::misuse("Cannot call a closure that changes its state while it is running")
}

macro_rules! closures {
    () => { apply!(); closures!(@modes); };
    ($first:ident $marker:ident $($rest:ident)*) => {
        closures!(@modes $first $marker $($rest)*);
        closures!($($rest)*);
    };
    (@modes $($param:ident $marker:ident)*) => {
        apply!(C $($param)*);
        closures!(@opaque Shared Fn $($param $marker)*);
        closures!(@opaque Exclusive FnMut $($param $marker)*);
        closures!(@one Shared Fn [F] $($param $marker)*);
        closures!(@one Exclusive FnMut [F] $($param $marker)*);
        closures!(@one Lending Fn [Capturing<C, F>, C] $($param $marker)*);
    };
    (@opaque $mode:ident $kind:ident $($param:ident $marker:ident)*) => {
        impl<F, R, $($param: ClosureParam<$marker>, $marker),*> HasSignature<(fn($($param),*) -> R, $($marker),*), $mode> for F
        where
            F: $kind($($param),*) -> R,
        {
        }
    };
    (@one $mode:ident $kind:ident [$this:ty $(, $captures:ident)?] $($param:ident $marker:ident)*) => {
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

            unsafe fn handle(this: &RefCell<Self>, frame: *mut zend_execute_data, result: *mut zval) {
                const COUNT: usize = <[&str]>::len(&[$(stringify!($param)),*]);
                // SAFETY: the caller's contract.
                unsafe {
                    answer::<pairs!($($param)*), pairs!($($marker)*), R, COUNT>(
                        (frame, result),
                        const { &Shape::of(<Self as ClosureFn<(fn($($param),*) -> R, $($marker),*), $mode>>::SIGNATURE.params) },
                        #[inline(always)]
                        |arguments| run!($mode this arguments),
                    );
                }
            }
        }
    };
}

/// Calls the closure, unless it is in use in a way that forbids that.
macro_rules! run {
    (Shared $this:ident $arguments:ident) => {
        Some(Apply::apply(&*$this.try_borrow().ok()?, $arguments))
    };
    (Exclusive $this:ident $arguments:ident) => {
        Some(Apply::apply(&mut *$this.try_borrow_mut().ok()?, $arguments))
    };
    (Lending $this:ident $arguments:ident) => {{
        let this = $this.try_borrow().ok()?;
        Some(Apply::apply(&this.1, (&this.0, $arguments)))
    }};
}

closures!(P1 M1 P2 M2 P3 M3 P4 M4 P5 M5 P6 M6 P7 M7 P8 M8);
