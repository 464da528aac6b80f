//! Results of the type `static`: `$this`, and new objects of the called class.

use super::construct::Constructs;
use super::{Instance, PhpClass, This, state};
use crate::convert::IntoPhp;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::sys;
use crate::value::{Class, Named, Object, Type, Value};

impl<'r, T: Named> IntoPhp<'r> for This<'_, T> {
    const TYPE: Type = Type::STATIC;

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Object::clone(&self).into_php(php)
    }
}

/// The body of `IntoPhp` for `&T` and `&mut T`, which must be the receiver.
#[inline(always)]
pub fn this_into_php<'r, T: PhpClass>(state: &T, php: Php<'r>) -> Result<Value<'r>> {
    // SAFETY: the current frame is live, and keeps its object alive. The slot is read only of an instance of `T`.
    unsafe {
        let frame = (*eg()).current_execute_data;
        if !frame.is_null() && Value::tag_of(&raw const (*frame).This) == sys::IS_OBJECT {
            let this: &Object<'_> = Object::borrow_raw(&(*frame).This.value.obj);
            if this.is::<T>() && state::belongs_to(state, this.as_ptr()) {
                return this.into_php(php);
            }
        }
    }
    Err(not_this(T::CLASS.name()))
}

#[cold]
fn not_this(class: &str) -> Error {
    Error::misuse(format!("Cannot return a reference to an object of class {class} other than $this"))
}

/// A result that becomes an object of the class that the method was called on, as `new static` does.
///
/// It holds the struct, or `(struct, parent's struct)`. No PHP constructor runs.
///
/// ```no_run
/// use howdah::Static;
/// use howdah::prelude::*;
///
/// #[php_class]
/// struct Money {
///     cents: i64,
/// }
///
/// #[php_impl]
/// impl Money {
///     /// `Euro::zero()` is a `Euro`, if that extends `Money`.
///     fn zero() -> Static<Self> {
///         Static(Self { cents: 0 })
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Static<S>(pub S);

impl<'r, S: Blueprint> IntoPhp<'r> for Static<S> {
    const TYPE: Type = Type::STATIC;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.0.build(php)
    }
}

/// What [`Static`] can hold.
#[diagnostic::on_unimplemented(message = "`Static` cannot hold `{Self}`: give it `Self` or `(Self, Parent)`")]
pub trait Blueprint {
    /// Makes the object.
    fn build(self, php: Php<'_>) -> Result<Value<'_>>;
}

impl<T: PhpClass> Blueprint for T {
    #[inline]
    fn build(self, php: Php<'_>) -> Result<Value<'_>> {
        Instance::<T>::new_static(php, self).into_php(php)
    }
}

impl<T: PhpClass, P: Constructs<T::Base>> Blueprint for (T, P) {
    #[inline]
    fn build(self, php: Php<'_>) -> Result<Value<'_>> {
        Instance::<T>::new_static(php, self).into_php(php)
    }
}

/// Declares what `Self` stands for in the signatures of an interface. It has no values.
#[doc(hidden)]
#[macro_export]
macro_rules! __interface_self {
    ($ty:ident, $class:expr) => {
        #[allow(dead_code)]
        enum $ty {}

        impl $crate::Named for $ty {
            const CLASS: $crate::ClassRef = $class;
        }

        impl $crate::__private::Blueprint for $ty {
            fn build(self, _: $crate::Php<'_>) -> $crate::Result<$crate::Value<'_>> {
                match self {}
            }
        }

        $crate::__interface_self!(result $ty => $crate::Type::class(&$class));
        $crate::__interface_self!(result &$ty => $crate::Type::STATIC);
        $crate::__interface_self!(result &mut $ty => $crate::Type::STATIC);
    };
    (result $ty:ty => $declared:expr) => {
        impl<'r> $crate::IntoPhp<'r> for $ty {
            const TYPE: $crate::Type = $declared;

            fn into_php(self, _: $crate::Php<'r>) -> $crate::Result<$crate::Value<'r>> {
                $crate::__private::never()
            }
        }
    };
}

impl<'r, T: PhpClass> Instance<'r, T> {
    /// [`new`](Self::new) for the class that the running method was called on, which is `T` or a subclass.
    #[inline]
    pub fn new_static(php: Php<'r>, state: impl Constructs<T>) -> Result<Self> {
        let own = T::CLASS.load(php)?;
        match Class::called(php) {
            Some(class) if class == own => Self::new(php, state),
            // SAFETY: the class extends `T`.
            Some(class) if class.is_a(own) => unsafe { Self::fill(php.instantiate(class)?, state) },
            _ => Err(Error::misuse(format!("The called class is not {own:?} or a subclass of it"))),
        }
    }
}
