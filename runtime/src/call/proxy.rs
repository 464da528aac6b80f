//! Objects that are known to have a class or an interface, which Rust calls through typed bindings.

use std::marker::PhantomData;

use crate::convert::{FromPhp, Scope};
use crate::error::{Error, Result};
use crate::value::{Held, Named, Object, Type, Value};

/// An object that implements interface `I`, in PHP or in Rust. It implements that trait by sending to the object.
///
/// A parameter that is only used during the call can be `&dyn Trait` instead.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_interface]
/// trait Clock {
///     fn now(&self) -> Result<i64>;
/// }
///
/// #[php_function]
/// fn later<'r>(first: Proxy<'r, dyn Clock>, second: Proxy<'r, dyn Clock>) -> Result<Proxy<'r, dyn Clock>> {
///     Ok(if first.now()? > second.now()? { first } else { second })
/// }
/// ```
#[repr(transparent)]
pub struct Proxy<'r, I: ?Sized>(Object<'r>, PhantomData<fn(&I)>);

/// An object of an interface, held: `HeldProxy<dyn Trait>`.
pub type HeldProxy<I> = Held<Proxy<'static, I>>;

/// Makes a handle of `$name`, a transparent pair of an `Object` and a `PhantomData`, for instances of `$class`.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed_object {
    ($name:ident $(<$param:ident>)?: $class:ty) => {
        const _: () = {
            use ::core::marker::{PhantomData, Sized};
            use $crate::__private as howdah;

            impl<'r, $($param: ?Sized)?> ::core::ops::Deref for $name<'r, $($param)?> {
                type Target = howdah::Object<'r>;

                #[inline(always)]
                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }

            impl<$($param: ?Sized)?> ::core::clone::Clone for $name<'_, $($param)?> {
                #[inline]
                fn clone(&self) -> Self {
                    Self(::core::clone::Clone::clone(&self.0), PhantomData)
                }
            }

            impl<$($param: ?Sized)?> ::core::fmt::Debug for $name<'_, $($param)?> {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Debug::fmt(&self.0, f)
                }
            }

            impl<'a, 'r, $($param: ?Sized + howdah::Named)?> howdah::FromPhp<'a, 'r> for &'a $name<'r, $($param)?> {
                const TYPE: howdah::Type = howdah::type_of::<$class>();

                #[inline(always)]
                fn from_php(value: &'a howdah::Value<'r>, _: &'a howdah::Scope<'r>) -> howdah::Result<Self> {
                    let object = howdah::instance_of::<$class>(value)?;
                    // SAFETY: the wrapper is transparent.
                    howdah::Result::Ok(unsafe { &*::core::ptr::from_ref(object).cast() })
                }
            }

            impl<'a, 'r, $($param: ?Sized + howdah::Named)?> howdah::FromPhp<'a, 'r> for $name<'r, $($param)?> {
                const TYPE: howdah::Type = howdah::type_of::<$class>();

                #[inline]
                fn from_php(value: &'a howdah::Value<'r>, scope: &'a howdah::Scope<'r>) -> howdah::Result<Self> {
                    <&Self as howdah::FromPhp>::from_php(value, scope).cloned()
                }
            }

            impl<'r, $($param: ?Sized + howdah::Named)?> howdah::IntoPhp<'r> for $name<'_, $($param)?> {
                const TYPE: howdah::Type = howdah::type_of::<$class>();

                #[inline]
                fn into_php(self, php: howdah::Php<'r>) -> howdah::Result<howdah::Value<'r>> {
                    howdah::IntoPhp::into_php(self.0, php)
                }
            }

            impl<'r, $($param: ?Sized + howdah::Named)?> howdah::IntoPhp<'r> for &$name<'_, $($param)?> {
                const TYPE: howdah::Type = howdah::type_of::<$class>();

                #[inline]
                fn into_php(self, php: howdah::Php<'r>) -> howdah::Result<howdah::Value<'r>> {
                    howdah::IntoPhp::into_php(&self.0, php)
                }
            }

            // SAFETY: it is an object handle, and an object keeps its class.
            unsafe impl<$($param: ?Sized)?> howdah::Handle for $name<'_, $($param)?> {
                type At<'r> = $name<'r, $($param)?>;
                type Extra = ();

                #[inline]
                fn into_parts(self, php: howdah::Php<'_>) -> (howdah::Value<'_>, ()) {
                    howdah::Handle::into_parts(self.0, php)
                }

                #[inline]
                unsafe fn from_parts(value: howdah::Value<'_>, (): ()) -> Self {
                    // SAFETY: the caller's contract.
                    Self(unsafe { howdah::Handle::from_parts(value, ()) }, PhantomData)
                }
            }
        };
    };
}

__typed_object!(Proxy<I>: I);

/// The type of the instances of `C`.
pub const fn type_of<C: ?Sized + Named>() -> Type {
    Type::class(&C::CLASS)
}

/// The object in `value`, which must be an instance of `C`.
#[inline(always)]
pub fn instance_of<'a, 'r, C: ?Sized + Named>(value: &'a Value<'r>) -> Result<&'a Object<'r>> {
    let object = value.as_object().filter(|object| C::CLASS.has_instance(object));
    object.ok_or_else(|| Error::wrong_type(&type_of::<C>(), value))
}

/// A proxy of its own for a parameter that is `&mut dyn Trait`.
#[inline]
#[allow(clippy::mut_from_ref, reason = "each call puts a new proxy in the scope")]
pub fn exclusive_proxy<'a, 'r, I: ?Sized + Named>(
    value: &'a Value<'r>,
    scope: &'a Scope<'r>,
) -> Result<&'a mut Proxy<'r, I>> {
    let proxy = Proxy::from_php(value, scope)?;
    // SAFETY: a handle is good for the whole request.
    Ok(unsafe { scope.keep(proxy) })
}

/// Expands to its first block. Each interface whose trait can be `dyn` has this macro under the trait's name.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_proxy {
    ({ $($with:tt)* } $without:tt) => { $($with)* };
}

/// Expands to its second block. Each other interface has this macro under the trait's name.
#[doc(hidden)]
#[macro_export]
macro_rules! __without_proxy {
    ($with:tt { $($without:tt)* }) => { $($without)* };
}
