//! Describes a getter or a setter. The macros build these as constants.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::{handlers, iterate};
use crate::class::behaviour::iterate::GetIterator;
use crate::class::behaviour::pin::{Pinned, Receiver};
use crate::class::borrow::refusal;
use crate::class::state::{self, FREE};
use crate::class::{Instance, PhpClass};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result, boundary};
use crate::sys::{zend_object, zend_object_handlers, zval};
use crate::value::{Literal, Type, Value};

/// Puts the value in the zval and returns that, or throws.
pub type Getter = unsafe extern "C" fn(*mut zend_object, *mut zval) -> *mut zval;

/// Takes a value that has the property's type and returns it, or throws.
pub type Setter = unsafe extern "C" fn(*mut zend_object, *mut zval) -> *mut zval;

/// One half of a virtual property.
pub struct AccessorDef {
    /// The name that PHP sees.
    pub name: Literal,
    /// The doc comment.
    pub doc: &'static str,
    /// The `ZEND_ACC_` flag of its visibility.
    pub flags: u32,
    /// The type that it gives or takes.
    pub ty: Type,
    /// Which half it is.
    pub access: Access,
    pub(super) apply: unsafe fn(&mut zend_object_handlers),
    pub(super) get_iterator: GetIterator,
}

/// A getter or a setter.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Access {
    Get(Getter),
    Set(Setter),
}

impl AccessorDef {
    /// An accessor of class `T`.
    ///
    /// # Safety
    /// `access` needs no more than an instance of `T`, and a getter gives only values of type `ty`.
    pub const unsafe fn new<T: PhpClass>(
        name: Literal,
        doc: &'static str,
        flags: u32,
        ty: Type,
        access: Access,
    ) -> Self {
        Self {
            name,
            doc,
            flags,
            ty,
            access,
            apply: handlers::apply::<T>,
            get_iterator: iterate::get_iterator::<T>,
        }
    }
}

/// The body of a `Getter`.
///
/// # Safety
/// The engine is asking for a property of `object`, an instance of `T`.
#[inline(always)]
pub unsafe fn run_getter<T: PhpClass>(
    (object, result): (*mut zend_object, *mut zval),
    ty: &Type,
    name: &'static str,
    body: impl for<'r> FnOnce(&T, Php<'r>) -> Result<Value<'r>>,
) -> *mut zval {
    // SAFETY: the caller's contract.
    unsafe {
        // With the refusal out of the way, a getter that cannot fail needs no stack frame.
        if T::HAS_STATE && state::flag::<T>(object) < FREE {
            return refuse_read::<T>(object);
        }
        let done = boundary::enter_from_script(|php| {
            let this = Receiver::new(php, object);
            let value =
                body(&*this.instance::<T>().borrow()?, php).map_err(|error| blame::<T>(error, name))?;
            drop(this);
            // The optimiser and the JIT trust the declared type, and `IntoPhp` is a safe trait.
            if !ty.admits(&value) {
                return Err(wrong_result::<T>(ty, value, name));
            }
            value.write_to(result);
            Ok(result)
        });
        done.unwrap_or_else(|| &raw mut (*eg()).uninitialized_zval)
    }
}

/// Throws, for an instance of `T` whose state cannot be borrowed.
#[cold]
#[inline(never)]
unsafe extern "C" fn refuse_read<T: PhpClass>(object: *mut zend_object) -> *mut zval {
    // SAFETY: the contract of `run_getter`.
    unsafe {
        boundary::enter(|_| Err::<(), _>(refusal(T::CLASS.name(), state::flag::<T>(object))));
        &raw mut (*eg()).uninitialized_zval
    }
}

/// The body of a `Setter`.
///
/// # Safety
/// The engine is assigning `value`, of type `ty`, to a property of `object`, an instance of `T`.
#[inline(always)]
pub unsafe fn run_setter<T: PhpClass>(
    (object, value): (*mut zend_object, *mut zval),
    ty: &Type,
    name: &'static str,
    body: impl for<'a, 'r> FnOnce(&'a Instance<'r, T>, &'a Value<'r>, &'a Scope<'r>) -> Result<()>,
) -> *mut zval {
    // SAFETY: the caller's contract.
    unsafe {
        let done = boundary::enter_from_script(|php| {
            let this = Receiver::new(php, object);
            let (copy, pinned);
            let value: &Value<'_> = if ty.is_scalar() {
                copy = ManuallyDrop::new(value.cast::<Value<'_>>().read());
                &copy
            } else {
                pinned = Pinned::value(php, value);
                &pinned
            };
            let scope = Scope::new(php);
            body(this.instance(), value, &scope).map_err(|error| blame::<T>(error, name))
        });
        if done.is_some() { value } else { &raw mut (*eg()).error_zval }
    }
}

#[cold]
fn blame<T: PhpClass>(error: Error, name: &str) -> Error {
    error.about(format_args!("Property {}::${name}", T::CLASS.name()))
}

#[cold]
fn wrong_result<T: PhpClass>(ty: &Type, value: Value<'_>, name: &str) -> Error {
    blame::<T>(Error::wrong_type(ty, &value), name)
}

/// What a setter may return.
#[diagnostic::on_unimplemented(
    message = "a setter cannot return `{Self}`: return nothing, or `Result<()>`",
    label = "PHP has no use for this"
)]
pub trait SetterResult {
    /// Whether it failed.
    fn into_result(self) -> Result<()>;
}

impl SetterResult for () {
    #[inline(always)]
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl<E: Into<Error>> SetterResult for Result<(), E> {
    #[inline(always)]
    fn into_result(self) -> Result<()> {
        self.map_err(E::into)
    }
}

/// Reads and writes a plain field. As with `Probe`, the inherent `get` wins over [`ClonedField`] where it applies.
pub struct PlainField<F>(PhantomData<F>);

impl<F> PlainField<F>
where
    for<'a, 'r> &'a F: IntoPhp<'r>,
{
    /// Converts the field where it is.
    #[inline(always)]
    pub fn get<'r>(field: &F, php: Php<'r>) -> Result<Value<'r>> {
        field.into_php(php)
    }
}

impl<F: for<'a, 'r> FromPhp<'a, 'r>> PlainField<F> {
    /// Writes the field. The old value is dropped afterwards.
    ///
    /// # Safety
    /// `field` only names a field that is not a `Prop`, so the struct needs no lease for the borrow.
    #[inline(always)]
    pub unsafe fn set<'r, T: PhpClass>(
        this: &Instance<'r, T>,
        value: &Value<'r>,
        field: impl FnOnce(&mut T) -> &mut F,
    ) -> Result<()> {
        let value = value.to()?;
        // SAFETY: the flag says that the state is there and unused, and no other code runs meanwhile.
        let _old = unsafe {
            match state::slot::<T>(this.as_ptr()).filter(|slot| slot.flag.get() == FREE) {
                Some(slot) => std::mem::replace(field((*slot.state.get()).assume_init_mut()), value),
                None => return Err(refusal(T::CLASS.name(), state::flag::<T>(this.as_ptr()))),
            }
        };
        Ok(())
    }
}

/// Reads a field whose type converts only by value.
pub trait ClonedField<F: Clone + for<'r> IntoPhp<'r>> {
    /// Converts a copy.
    #[inline(always)]
    fn get<'r>(field: &F, php: Php<'r>) -> Result<Value<'r>> {
        field.clone().into_php(php)
    }
}

impl<F: Clone + for<'r> IntoPhp<'r>> ClonedField<F> for PlainField<F> {}
