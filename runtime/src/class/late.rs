//! Results of the type `static`: `$this`, and new objects of the called class.

use super::construct::Constructs;
use super::{Instance, PhpClass, This, state};
use crate::convert::IntoPhp;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::sys;
use crate::value::{Class, Object, Type, Value};

impl<'r, T: PhpClass> IntoPhp<'r> for This<'_, T> {
    const TYPE: Type = Type::STATIC;

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Instance::clone(&self).into_php(php)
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

impl<'r, T: PhpClass> IntoPhp<'r> for Static<T> {
    const TYPE: Type = Type::STATIC;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Instance::<T>::new_static(php, self.0).into_php(php)
    }
}

impl<'r, T: PhpClass, P: Constructs<T::Base>> IntoPhp<'r> for Static<(T, P)> {
    const TYPE: Type = Type::STATIC;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        Instance::<T>::new_static(php, self.0).into_php(php)
    }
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
