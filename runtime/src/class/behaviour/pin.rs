//! Keeps what a handler is given alive. The engine only lends it, and PHP code can overwrite the variable.

use std::borrow::Cow;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use crate::class::Instance;
use crate::engine::Php;
use crate::sys::{zend_object, zval};
use crate::value::counted::{pin, unpin};
use crate::value::{Object, Value};

/// A reference that is added and taken off again. As in the engine, that is not reported to the collector.
pub(super) struct Pinned<'r>(ManuallyDrop<Value<'r>>);

impl<'r> Pinned<'r> {
    /// `slot` is a live zval. A reference is followed.
    #[inline(always)]
    pub(super) unsafe fn value(_: Php<'r>, slot: *const zval) -> Self {
        // SAFETY: the caller's contract.
        Self(ManuallyDrop::new(unsafe {
            match Value::read(slot) {
                Cow::Borrowed(value) => {
                    let copy = std::ptr::read(value);
                    if copy.is_counted() {
                        pin(copy.pointer());
                    }
                    copy
                }
                Cow::Owned(value) => value,
            }
        }))
    }
}

impl<'r> From<Value<'r>> for Pinned<'r> {
    #[inline(always)]
    fn from(value: Value<'r>) -> Self {
        Self(ManuallyDrop::new(value))
    }
}

impl<'r> Deref for Pinned<'r> {
    type Target = Value<'r>;

    #[inline(always)]
    fn deref(&self) -> &Value<'r> {
        &self.0
    }
}

impl Drop for Pinned<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.is_counted() {
            // SAFETY: this owns one reference.
            unsafe { unpin(self.0.pointer()) }
        }
    }
}

/// [`Pinned`] for the object whose handler is running.
pub(super) struct Receiver<'r>(ManuallyDrop<Object<'r>>);

impl<'r> Receiver<'r> {
    /// `object` is live.
    #[inline(always)]
    pub(super) unsafe fn new(_: Php<'r>, object: *mut zend_object) -> Self {
        // SAFETY: the caller's contract.
        unsafe {
            pin(object.cast());
            Self(ManuallyDrop::new(Object::from_raw(object)))
        }
    }

    /// The object is an instance of `T`.
    #[inline(always)]
    pub(super) unsafe fn instance<T>(&self) -> &Instance<'r, T> {
        // SAFETY: the caller's contract, and the wrapper is transparent.
        unsafe { &*std::ptr::from_ref::<Object<'r>>(self).cast() }
    }
}

impl<'r> Deref for Receiver<'r> {
    type Target = Object<'r>;

    #[inline(always)]
    fn deref(&self) -> &Object<'r> {
        &self.0
    }
}

impl Drop for Receiver<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this owns one reference.
        unsafe { unpin(self.0.as_ptr().cast()) }
    }
}
