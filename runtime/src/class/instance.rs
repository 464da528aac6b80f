//! Objects that are known to be of a Rust class, as handles, parameters and receivers.

use std::marker::PhantomData;
use std::ops::Deref;
use std::{fmt, ptr};

use super::{PhpClass, StateMut, StateRef, borrow};
use crate::call::incoming::{Call, Param};
use crate::call::signature::{ParamDef, ParamKind};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Handle, Named, Object, Type, Value};

/// An object of class `T` or of a subclass. Unlike `&T`, it holds no borrow of the Rust state.
#[repr(transparent)]
pub struct Instance<'r, T>(Object<'r>, PhantomData<fn(T) -> T>);

impl<'r, T: PhpClass> Instance<'r, T> {
    const TYPE: Type = Type::class(&T::CLASS);

    /// Borrows the Rust state. That is an `Error` while it is borrowed mutably, or if the constructor has not run.
    #[inline(always)]
    pub fn borrow(&self) -> Result<StateRef<'_, T>> {
        // SAFETY: the object is an instance of `T`.
        unsafe { StateRef::new(&self.0) }
    }

    /// Borrows the Rust state mutably. That is an `Error` while it is borrowed, or if the constructor has not run.
    #[inline(always)]
    pub fn borrow_mut(&self) -> Result<StateMut<'_, T>> {
        // SAFETY: the object is an instance of `T`.
        unsafe { StateMut::new(&self.0) }
    }

    /// `object` must be an instance of `T`.
    #[inline(always)]
    pub(super) unsafe fn from_object(object: Object<'r>) -> Self {
        Self(object, PhantomData)
    }
}

impl<'r> Object<'r> {
    /// The same object, if it is an instance of `T`.
    #[inline(always)]
    pub fn downcast<T: PhpClass>(&self) -> Option<&Instance<'r, T>> {
        // SAFETY: the wrapper is transparent.
        self.is::<T>().then(|| unsafe { &*ptr::from_ref(self).cast() })
    }
}

impl<'r, T> Deref for Instance<'r, T> {
    type Target = Object<'r>;

    #[inline(always)]
    fn deref(&self) -> &Object<'r> {
        &self.0
    }
}

impl<T> Clone for Instance<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> fmt::Debug for Instance<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

// SAFETY: it is an object handle, and an object keeps its class.
unsafe impl<T> Handle for Instance<'_, T> {
    type At<'r> = Instance<'r, T>;
    type Extra = ();

    #[inline]
    fn into_parts(self, php: Php<'_>) -> (Value<'_>, ()) {
        self.0.into_parts(php)
    }

    #[inline]
    unsafe fn from_parts(value: Value<'_>, (): ()) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { Object::from_parts(value, ()) }, PhantomData)
    }
}

impl<'a, 'r, T: PhpClass> FromPhp<'a, 'r> for &'a Instance<'r, T> {
    const TYPE: Type = Instance::<T>::TYPE;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        value
            .as_object()
            .and_then(Object::downcast)
            .ok_or_else(|| Error::wrong_type(&Instance::<T>::TYPE, value))
    }
}

impl<'a, 'r, T: PhpClass> FromPhp<'a, 'r> for Instance<'r, T> {
    const TYPE: Type = Self::TYPE;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        <&Self>::from_php(value, scope).cloned()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r, T: PhpClass> FromPhp<'a, 'r> for &'a T {
    const TYPE: Type = Instance::<T>::TYPE;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        borrow::lend(<&Instance<T>>::from_php(value, scope)?, scope)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r, T: PhpClass> FromPhp<'a, 'r> for &'a mut T {
    const TYPE: Type = Instance::<T>::TYPE;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        borrow::lend_mut(<&Instance<T>>::from_php(value, scope)?, scope)
    }
}

impl<'r, T: PhpClass> IntoPhp<'r> for Instance<'_, T> {
    const TYPE: Type = Self::TYPE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.0.into_php(php)
    }
}

impl<'r, T: PhpClass> IntoPhp<'r> for &Instance<'_, T> {
    const TYPE: Type = Instance::<T>::TYPE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.clone().into_php(php)
    }
}

/// `$this`, as the receiver of a method that calls PHP and so should keep no borrow open.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_class]
/// struct Counter {
///     count: i64,
/// }
///
/// #[php_impl]
/// impl Counter {
///     /// The listener may use this object.
///     fn add(this: This<'_, Self>, listener: Callable<'_>) -> Result<()> {
///         this.borrow_mut()?.count += 1;
///         listener.call(())
///     }
/// }
/// ```
pub struct This<'a, T>(&'a Instance<'a, T>);

impl<'a, T> Deref for This<'a, T> {
    type Target = Instance<'a, T>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl<T> Clone for This<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for This<'_, T> {}

impl<'a, 'r, T: Named> Param<'a, 'r> for This<'a, T> {
    const DEF: ParamDef = ParamDef::unnamed(ParamKind::This, Type::class(&T::CLASS));

    #[inline(always)]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        // SAFETY: the wrapper is transparent.
        let this =
            call.try_this().filter(|this| this.is::<T>()).map(|this| unsafe { &*ptr::from_ref(this).cast() });
        this.map(Self)
            .ok_or_else(|| Error::misuse(format!("$this is not an instance of {}", T::CLASS.name())))
    }
}

impl<'a, 'r> Call<'a, 'r> {
    /// `$this`, for `&self` and `&mut self`.
    ///
    /// # Safety
    /// The function is an instance method of `T`.
    #[inline(always)]
    pub unsafe fn receiver<T: Receiver>(&self) -> T::This<'a, 'r> {
        // SAFETY: the engine calls a method only on instances of its class.
        unsafe { T::this(self.this()) }
    }
}

/// A class or an enum, whose methods can take `&self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a PHP class: add `#[php_class]` to it",
    label = "not a PHP class"
)]
pub trait Receiver {
    /// `$this`, which has `borrow` and `borrow_mut`.
    type This<'a, 'r: 'a>;

    /// # Safety
    /// `object` is an instance of this class.
    unsafe fn this<'a, 'r>(object: &'a Object<'r>) -> Self::This<'a, 'r>;
}

#[diagnostic::do_not_recommend]
impl<T: PhpClass> Receiver for T {
    type This<'a, 'r: 'a> = &'a Instance<'r, T>;

    #[inline(always)]
    unsafe fn this<'a, 'r>(object: &'a Object<'r>) -> &'a Instance<'r, T> {
        // SAFETY: the caller's contract, and the wrapper is transparent.
        unsafe { &*ptr::from_ref(object).cast() }
    }
}

/// The impls that are the same for every class. Blanket impls would overlap those for other types.
#[doc(hidden)]
#[macro_export]
macro_rules! __convert_class {
    ($ty:ty) => {
        impl<'r> $crate::IntoPhp<'r> for $ty {
            const TYPE: $crate::Type = $crate::Type::class(&<Self as $crate::Named>::CLASS);

            #[inline(always)]
            fn into_php(self, __php: $crate::Php<'r>) -> $crate::Result<$crate::Value<'r>> {
                $crate::IntoPhp::into_php($crate::Instance::<Self>::new(__php, self), __php)
            }
        }

        $crate::__convert_class!(this $ty, &$ty);
        $crate::__convert_class!(this $ty, &mut $ty);
    };
    (this $class:ty, $ty:ty) => {
        impl<'r> $crate::IntoPhp<'r> for $ty {
            const TYPE: $crate::Type = $crate::Type::STATIC;

            #[inline(always)]
            fn into_php(self, __php: $crate::Php<'r>) -> $crate::Result<$crate::Value<'r>> {
                $crate::__private::this_into_php::<$class>(self, __php)
            }
        }
    };
}
