//! What the generated body of a binding or of a proxy's method calls.

use std::marker::PhantomData;
use std::{panic, ptr};

use super::arguments::Arguments;
use super::callable::Callable;
use super::proxy::Proxy;
use super::selector::Selector;
use crate::convert::FromPhpOwned;
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Array, Object, Str, Value};

/// What a binding can return: a `Result`, or a plain value if a failure may unwind instead.
#[diagnostic::on_unimplemented(
    message = "a call into PHP cannot return `{Self}`: return `Result<T>`, where `T` can come from PHP and borrows nothing",
    label = "PHP cannot return this type"
)]
pub trait Reply<'r> {
    /// What the call's result is converted to.
    type Value: FromPhpOwned<'r>;

    /// Makes the return value.
    fn reply(outcome: Result<Self::Value>) -> Self;
}

#[diagnostic::do_not_recommend]
impl<'r, T: FromPhpOwned<'r>, E: From<Error>> Reply<'r> for Result<T, E> {
    type Value = T;

    #[inline(always)]
    fn reply(outcome: Result<T>) -> Self {
        outcome.map_err(E::from)
    }
}

#[diagnostic::do_not_recommend]
impl<'r, T: FromPhpOwned<'r>> Reply<'r> for T {
    type Value = T;

    /// The entry shim throws an `Error` that it catches, as if it had been returned.
    #[inline(always)]
    fn reply(outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|error| panic::resume_unwind(Box::new(error)))
    }
}

/// A value that proves that request `'r` is running.
pub trait Branded<'r> {}

impl<'r> Branded<'r> for Php<'r> {}
impl<'r> Branded<'r> for Value<'r> {}
impl<'r> Branded<'r> for Str<'r> {}
impl<'r> Branded<'r> for Array<'r> {}
impl<'r> Branded<'r> for Object<'r> {}
impl<'r> Branded<'r> for Callable<'r> {}
impl<'r, I: ?Sized> Branded<'r> for Proxy<'r, I> {}
impl<'r, T: Branded<'r>> Branded<'r> for &T {}

/// `object` with the brand of `witness`, for a method whose result has the lifetime of a parameter.
#[inline(always)]
pub fn rebranded<'a, 'r>(object: &'a Object<'_>, _witness: &impl Branded<'r>) -> &'a Object<'r> {
    // SAFETY: any two tokens on one thread stand for the same request.
    unsafe { &*ptr::from_ref(object).cast() }
}

/// A send by the proxy of interface `I`, with arguments `A` and result `R`.
///
/// An interface must export even if its types cross in one direction only. An inherent method wins over that
/// of [`OneWay`] where its bounds hold, and the other fails the build only if a proxy is used.
pub struct Outgoing<'a, 'r, I: ?Sized, A, R>(pub &'a Object<'r>, pub A, pub PhantomData<fn(&I) -> R>);

impl<'r, I: ?Sized, A: Arguments<'r>, R: Reply<'r>> Outgoing<'_, 'r, I, A, R> {
    /// Sends.
    #[inline(always)]
    pub fn send(self, name: Selector) -> R {
        R::reply(self.0.send(name, self.1))
    }
}

/// See [`Outgoing`].
pub trait OneWay<R> {
    /// Fails the build.
    fn send(self, name: Selector) -> R;
}

impl<I: ?Sized, A, R> OneWay<R> for Outgoing<'_, '_, I, A, R> {
    fn send(self, _: Selector) -> R {
        cannot_send::<I>()
    }
}

/// Fails the build if it is reachable.
pub fn cannot_send<I: ?Sized>() -> ! {
    const {
        panic!(
            "Rust cannot call this method of the interface on a PHP object: it needs `&self`, parameters that can go to PHP, and a result that can come from PHP and borrows nothing"
        )
    }
}
