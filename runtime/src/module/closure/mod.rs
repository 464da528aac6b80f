//! Rust closures as instances of `Closure`.
//!
//! The engine copies a closure when it is cloned or bound, and of what a built-in's closure refers to it
//! counts only `$this`. So the Rust closure lives in an object of its own, the holder, which is `$this`.

mod function;
mod holder;
mod params;
mod signature;

use std::marker::PhantomData;
use std::ops::Deref;

use signature::{Capturing, Lending};
pub use signature::{ClosureFn, Exclusive, Shared};

use crate::call::Callable;
use crate::call::proxy::{instance_of, type_of};
use crate::class::Trace;
use crate::convert::{FromPhp, IntoPhp, Opaque, Scope};
use crate::engine::Php;
use crate::error::Result;
use crate::sys;
use crate::value::{ClassRef, Named, Type, Value};

/// An instance of PHP's `Closure`, which may be made from a Rust closure.
///
/// A function that returns `impl Fn(…)` or `impl FnMut(…)` needs no constructor, and its parameters are named
/// `$arg1`, `$arg2` and so on. The Rust closure is dropped when PHP has no more use for it.
///
/// ```no_run
/// use howdah::Closure;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn greeter(php: Php<'_>, greeting: String) -> Result<Closure<'_>> {
///     Closure::new(php, &["name"], move |name: &str| format!("{greeting}, {name}!"))
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closure<'r>(Callable<'r>);

impl<'r> Closure<'r> {
    /// Wraps a Rust closure. `names` are those of the parameters that PHP sees, without the `$`.
    pub fn new<F: ClosureFn<Marker, Shared>, Marker, const N: usize>(
        php: Php<'r>,
        names: &'static [&'static str; N],
        body: F,
    ) -> Result<Self> {
        const { F::SIGNATURE.check_names(N) };
        holder::create(php, names, body)?.into_rust()
    }

    /// [`new`](Self::new) for a closure that changes what it captured. A call while it runs throws an `Error`.
    pub fn new_mut<F: ClosureFn<Marker, Exclusive>, Marker, const N: usize>(
        php: Php<'r>,
        names: &'static [&'static str; N],
        body: F,
    ) -> Result<Self> {
        const { F::SIGNATURE.check_names(N) };
        holder::create(php, names, body)?.into_rust()
    }

    /// [`new`](Self::new) for a closure that keeps PHP values. The cycle collector sees `captures`, unlike what
    /// `body` captures itself, and each call borrows them as its first parameter.
    ///
    /// ```no_run
    /// use howdah::Closure;
    /// use howdah::prelude::*;
    ///
    /// #[php_function]
    /// fn negated(php: Php<'_>, test: HeldCallable) -> Result<Closure<'_>> {
    ///     Closure::capturing(php, test, &["value"], |test: &HeldCallable, php: Php<'_>, value: &Value<'_>| {
    ///         test.call(php, (value,)).map(|passes: bool| !passes)
    ///     })
    /// }
    /// ```
    pub fn capturing<C: Trace, F, Marker, const N: usize>(
        php: Php<'r>,
        captures: C,
        names: &'static [&'static str; N],
        body: F,
    ) -> Result<Self>
    where
        Capturing<C, F>: ClosureFn<Marker, Lending>,
    {
        const { <Capturing<C, F>>::SIGNATURE.check_names(N) };
        holder::create(php, names, Capturing(captures, body))?.into_rust()
    }
}

impl Named for Closure<'_> {
    // SAFETY: the engine sets the variable at startup, before any request.
    const CLASS: ClassRef = unsafe { ClassRef::internal("Closure", || sys::zend_ce_closure) };
}

impl<'r> Deref for Closure<'r> {
    type Target = Callable<'r>;

    fn deref(&self) -> &Callable<'r> {
        &self.0
    }
}

impl<'r> From<Closure<'r>> for Callable<'r> {
    fn from(closure: Closure<'r>) -> Self {
        closure.0
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for Closure<'r> {
    const TYPE: Type = type_of::<Self>();

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        instance_of::<Self>(value)?;
        Callable::from_php(value, scope).map(Self)
    }
}

impl<'r> IntoPhp<'r> for Closure<'_> {
    const TYPE: Type = type_of::<Self>();

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.0.into_php(php)
    }
}

/// A result that is written `impl Fn` or `impl FnMut`.
#[doc(hidden)]
pub struct Unnamed<F, Marker, Mode>(F, PhantomData<(Marker, Mode)>);

#[diagnostic::do_not_recommend]
impl<F: signature::HasSignature<Marker, Mode>, Marker, Mode> Opaque<Unnamed<(), Marker, ()>, Mode> for F {
    type Revealed = Unnamed<F, Marker, Mode>;

    #[inline(always)]
    fn reveal(self) -> Self::Revealed {
        Unnamed(self, PhantomData)
    }
}

impl<'r, F: ClosureFn<Marker, Mode>, Marker, Mode> IntoPhp<'r> for Unnamed<F, Marker, Mode> {
    const TYPE: Type = type_of::<Closure>();

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        holder::create(php, &[], self.0)
    }
}
