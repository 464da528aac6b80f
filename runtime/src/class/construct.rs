//! Puts a Rust struct into an object.

use super::borrow::refusal;
use super::prop::{self, Assigned};
use super::state::{self, FREE, UNCONSTRUCTED};
use super::{Instance, PhpClass};
use crate::call::incoming::Call;
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Object, Value};

/// What a constructor of `T` may return.
#[diagnostic::on_unimplemented(
    message = "a constructor cannot return `{Self}`: return `Self`, `(Self, Parent)`, or a `Result` of either",
    label = "does not construct `{T}`"
)]
pub trait Constructs<T> {
    /// Makes `object` what this describes.
    ///
    /// # Safety
    /// `object` is an instance of `T`.
    #[doc(hidden)]
    unsafe fn construct(self, object: &Object<'_>) -> Result<()>;
}

impl<T: PhpClass> Constructs<T> for T {
    /// On a second construction, the old state is dropped.
    #[inline(always)]
    unsafe fn construct(mut self, object: &Object<'_>) -> Result<()> {
        let raw = object.as_ptr();
        // SAFETY: the caller's contract. Once bound, the struct goes straight into its slot.
        unsafe {
            ensure_unused::<T>(object)?;
            if T::HAS_PROPS {
                Assigned::take_from(object.php(), &mut self).write_to(object)?;
                // Writing may have run hooks and destructors, and one may have left a fiber suspended in a method.
                ensure_unused::<T>(object)?;
            }
            if T::HAS_STATE {
                let (_old, slot) = (state::take::<T>(raw), state::slot::<T>(raw));
                prop::bind((*slot.state.get()).write(self), raw);
                slot.flag.set(FREE);
            }
        }
        Ok(())
    }
}

#[inline(always)]
unsafe fn ensure_unused<T: PhpClass>(object: &Object<'_>) -> Result<()> {
    // SAFETY: the object is an instance of `T`.
    match T::HAS_STATE.then(|| unsafe { state::slot::<T>(object.as_ptr()) }.flag.get()) {
        None | Some(UNCONSTRUCTED | FREE) => Ok(()),
        Some(flag) => Err(refusal(T::CLASS.name(), flag)),
    }
}

impl<T: PhpClass, P: Constructs<T::Base>> Constructs<T> for (T, P) {
    #[inline(always)]
    unsafe fn construct(self, object: &Object<'_>) -> Result<()> {
        // SAFETY: an instance of `T` is an instance of its parent.
        unsafe {
            self.1.construct(object)?;
            self.0.construct(object)
        }
    }
}

impl<T: PhpClass, C: Constructs<T>, E: Into<Error>> Constructs<T> for Result<C, E> {
    #[inline(always)]
    unsafe fn construct(self, object: &Object<'_>) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.map_err(E::into)?.construct(object) }
    }
}

impl<'r, T: PhpClass> Instance<'r, T> {
    /// Makes an object of class `T` from its struct, or from `(struct, parent's struct)`.
    /// The PHP constructor does not run.
    pub fn new(php: Php<'r>, state: impl Constructs<T>) -> Result<Self> {
        // SAFETY: it is made from that class.
        unsafe { Self::fill(php.instantiate(T::CLASS.load(php)?)?, state) }
    }

    /// `object` is a new instance of `T`.
    #[inline(always)]
    pub(super) unsafe fn fill(object: Object<'r>, state: impl Constructs<T>) -> Result<Self> {
        // SAFETY: the caller's contract.
        unsafe {
            state.construct(&object)?;
            Ok(Self::from_object(object))
        }
    }
}

impl<'r> Call<'_, 'r> {
    /// Ends a constructor.
    ///
    /// # Safety
    /// The function is an instance method of `T`.
    #[inline(always)]
    pub unsafe fn construct<T: PhpClass>(&self, state: impl Constructs<T>) -> Result<Value<'r>> {
        // SAFETY: the engine calls a method only on instances of its class.
        unsafe { state.construct(self.this()).map(|()| Value::null(self.php())) }
    }
}
