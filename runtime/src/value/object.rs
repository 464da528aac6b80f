//! A handle to any object.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};

use super::{Class, Named, Value, counted};
use crate::engine::Php;
use crate::sys::{self, zend_object};

/// A PHP object of any class: `object`. Clones of the handle name the same object, and `==` is PHP's `===`.
#[derive(PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Object<'r>(NonNull<zend_object>, PhantomData<Php<'r>>);

impl<'r> Object<'r> {
    /// The token of the request that this object belongs to.
    #[inline]
    pub fn php(&self) -> Php<'r> {
        // SAFETY: a handle is only ever made from a token with its lifetime.
        unsafe { Php::assume() }
    }

    /// The object's class.
    #[inline]
    pub fn class(&self) -> Class<'r> {
        // SAFETY: the object is live.
        unsafe { Class::from_raw((*self.as_ptr()).ce) }
    }

    /// `instanceof`.
    #[inline]
    pub fn is<T: ?Sized + Named>(&self) -> bool {
        T::CLASS.has_instance(self)
    }

    /// What `spl_object_id` gives.
    #[inline]
    pub fn id(&self) -> u32 {
        // SAFETY: the object is live.
        unsafe { (*self.as_ptr()).handle }
    }

    /// Takes over one reference.
    ///
    /// # Safety
    /// `object` is live, and `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(object: *mut zend_object) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { NonNull::new_unchecked(object) }, PhantomData)
    }

    /// Views a pointer as the handle that it is.
    ///
    /// # Safety
    /// The object is live while the pointer is borrowed, and `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn borrow_raw(object: &*mut zend_object) -> &Self {
        // SAFETY: the handle is a transparent pointer.
        unsafe { &*ptr::from_ref(object).cast() }
    }

    /// Gives up the handle but not its reference.
    #[inline(always)]
    pub(crate) fn into_raw(self) -> *mut zend_object {
        ManuallyDrop::new(self).as_ptr()
    }

    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut zend_object {
        self.0.as_ptr()
    }
}

impl<'r> From<Object<'r>> for Value<'r> {
    #[inline]
    fn from(object: Object<'r>) -> Self {
        // SAFETY: the handle's reference moves to the value.
        unsafe { Value::from_pointer(object.into_raw(), sys::IS_OBJECT_EX) }
    }
}

impl Clone for Object<'_> {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: the object is live.
        unsafe { counted::retain(self.as_ptr()) };
        Self(self.0, PhantomData)
    }
}

impl Drop for Object<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this handle owns one reference.
        unsafe { counted::release(self.as_ptr()) }
    }
}
