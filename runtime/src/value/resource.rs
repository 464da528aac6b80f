//! A handle to a resource.

use std::borrow::Cow;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use super::{Value, counted};
use crate::engine::Php;
use crate::sys::{self, zend_resource};

/// A PHP resource of any kind, open or closed. Clones name the same resource, and `==` is PHP's `===`.
///
/// PHP has no declaration for resources, so a parameter or result of this type has none, as in a built-in.
#[derive(PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Resource<'r>(NonNull<zend_resource>, PhantomData<Php<'r>>);

impl<'r> Resource<'r> {
    /// The token of the request that this resource belongs to.
    #[inline]
    pub fn php(&self) -> Php<'r> {
        // SAFETY: a handle is only ever made from a token with its lifetime.
        unsafe { Php::assume() }
    }

    /// What `get_resource_id` gives.
    #[inline]
    #[allow(clippy::useless_conversion)]
    pub fn id(&self) -> i64 {
        // SAFETY: the resource is live.
        unsafe { (*self.as_ptr()).handle }.into()
    }

    /// What `get_resource_type` gives, such as `stream`. `None` once the resource is closed.
    pub fn type_name(&self) -> Option<Cow<'r, str>> {
        // SAFETY: the name belongs to a module, which outlives the request.
        unsafe {
            let name = sys::zend_rsrc_list_get_rsrc_type(self.as_ptr());
            (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy())
        }
    }

    /// Whether it has not been closed: PHP's `is_resource`.
    #[inline]
    pub fn is_open(&self) -> bool {
        // SAFETY: the resource is live.
        unsafe { (*self.as_ptr()).type_ >= 0 }
    }

    /// Takes over one reference.
    ///
    /// # Safety
    /// `resource` is live, and `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(resource: *mut zend_resource) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { NonNull::new_unchecked(resource) }, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut zend_resource {
        self.0.as_ptr()
    }
}

impl<'r> From<Resource<'r>> for Value<'r> {
    #[inline]
    fn from(resource: Resource<'r>) -> Self {
        // SAFETY: the handle's reference moves to the value.
        unsafe { Value::from_pointer(ManuallyDrop::new(resource).as_ptr(), sys::IS_RESOURCE_EX) }
    }
}

impl Clone for Resource<'_> {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: the resource is live.
        unsafe { counted::retain(self.as_ptr()) };
        Self(self.0, PhantomData)
    }
}

impl Drop for Resource<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this handle owns one reference.
        unsafe { counted::release(self.as_ptr()) }
    }
}
