//! A value of any type: the engine's `zval`.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, align_of, size_of};
use std::ptr;

use super::{Array, Object, Resource, Str, counted};
use crate::engine::Php;
use crate::sys::{self, zval};

/// Any PHP value: `mixed`.
///
/// It is never a PHP reference. Reading one gives the value it holds at that moment.
/// Cloning is cheap, and shares the string, array or object as assignment does in PHP.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn size_of(value: &Value<'_>) -> usize {
///     match value.kind() {
///         Kind::String(text) => text.len(),
///         Kind::Array(items) => items.len(),
///         _ => 1,
///     }
/// }
/// ```
// The last four bytes of a zval belong to whatever holds it, so they are padding here.
#[repr(C)]
pub struct Value<'r> {
    bits: u64,
    type_info: u32,
    php: PhantomData<Php<'r>>,
}

const _: () = assert!(size_of::<Value>() == size_of::<zval>() && align_of::<Value>() == align_of::<zval>());

/// What a [`Value`] holds, for `match`.
#[derive(Clone, Copy, Debug)]
pub enum Kind<'a, 'r> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`, which need not be UTF-8.
    String(&'a Str<'r>),
    /// An `array`.
    Array(&'a Array<'r>),
    /// An object, enum cases and closures included.
    Object(&'a Object<'r>),
    /// A resource, open or closed.
    Resource(&'a Resource<'r>),
}

impl<'r> Value<'r> {
    /// `null`.
    #[inline]
    pub fn null(_: Php<'r>) -> Self {
        Self { bits: 0, type_info: sys::IS_NULL, php: PhantomData }
    }

    /// `true` or `false`.
    #[inline]
    pub fn bool(_: Php<'r>, value: bool) -> Self {
        Self { bits: 0, type_info: sys::IS_FALSE + u32::from(value), php: PhantomData }
    }

    /// An `int`.
    #[inline]
    pub fn int(_: Php<'r>, value: i64) -> Self {
        Self { bits: value as u64, type_info: sys::IS_LONG, php: PhantomData }
    }

    /// A `float`.
    #[inline]
    pub fn float(_: Php<'r>, value: f64) -> Self {
        Self { bits: value.to_bits(), type_info: sys::IS_DOUBLE, php: PhantomData }
    }

    /// The token of the request that this value belongs to.
    #[inline]
    pub fn php(&self) -> Php<'r> {
        // SAFETY: a value is only ever made from a token with its lifetime.
        unsafe { Php::assume() }
    }

    /// What the value holds.
    #[inline]
    pub fn kind(&self) -> Kind<'_, 'r> {
        // SAFETY: the tag says which handle the first word is.
        unsafe {
            match self.tag() {
                sys::IS_FALSE => Kind::Bool(false),
                sys::IS_TRUE => Kind::Bool(true),
                sys::IS_LONG => Kind::Int(self.bits as i64),
                sys::IS_DOUBLE => Kind::Float(f64::from_bits(self.bits)),
                sys::IS_STRING => Kind::String(self.handle()),
                sys::IS_ARRAY => Kind::Array(self.handle()),
                sys::IS_OBJECT => Kind::Object(self.handle()),
                sys::IS_RESOURCE => Kind::Resource(self.handle()),
                _ => Kind::Null,
            }
        }
    }

    /// Whether it is `null`.
    #[inline]
    pub fn is_null(&self) -> bool {
        self.tag() == sys::IS_NULL
    }

    /// The value, if it is a `bool`.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        matches!(self.tag(), sys::IS_FALSE | sys::IS_TRUE).then(|| self.tag() == sys::IS_TRUE)
    }

    /// The value, if it is an `int`.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        (self.tag() == sys::IS_LONG).then_some(self.bits as i64)
    }

    /// The value, if it is a `float`.
    #[inline]
    pub fn as_float(&self) -> Option<f64> {
        (self.tag() == sys::IS_DOUBLE).then(|| f64::from_bits(self.bits))
    }

    /// The value, if it is a `string`.
    #[inline]
    pub fn as_string(&self) -> Option<&Str<'r>> {
        // SAFETY: the tag says which handle the first word is.
        (self.tag() == sys::IS_STRING).then(|| unsafe { self.handle() })
    }

    /// The value, if it is an `array`.
    #[inline]
    pub fn as_array(&self) -> Option<&Array<'r>> {
        // SAFETY: the tag says which handle the first word is.
        (self.tag() == sys::IS_ARRAY).then(|| unsafe { self.handle() })
    }

    /// The value, if it is an object.
    #[inline]
    pub fn as_object(&self) -> Option<&Object<'r>> {
        // SAFETY: the tag says which handle the first word is.
        (self.tag() == sys::IS_OBJECT).then(|| unsafe { self.handle() })
    }

    /// The value, if it is a resource.
    #[inline]
    pub fn as_resource(&self) -> Option<&Resource<'r>> {
        // SAFETY: the tag says which handle the first word is.
        (self.tag() == sys::IS_RESOURCE).then(|| unsafe { self.handle() })
    }

    /// A `null` that can be borrowed for as long as the token lives.
    #[inline]
    pub(crate) fn null_ref(_: Php<'r>) -> &'r Self {
        const NULL: &Value<'static> = &Value { bits: 0, type_info: sys::IS_NULL, php: PhantomData };
        NULL
    }

    /// What the engine's errors call this value: `int`, `null`, the name of its class.
    pub fn type_name(&self) -> String {
        #[cfg(not(php83))]
        use sys::zend_zval_type_name as name_of;
        #[cfg(php83)]
        use sys::zend_zval_value_name as name_of;

        // SAFETY: the name is static or the class's, and ends with a NUL.
        unsafe { std::ffi::CStr::from_ptr(name_of(self.as_ptr())).to_string_lossy().into_owned() }
    }

    /// One of the `IS_` constants.
    #[inline(always)]
    pub(crate) fn tag(&self) -> u32 {
        self.type_info & 0xff
    }

    #[inline(always)]
    pub(crate) fn is_counted(&self) -> bool {
        self.type_info > 0xff
    }

    /// The first word, as the pointer that the tag says it is.
    #[inline(always)]
    pub(crate) fn pointer<T>(&self) -> *mut T {
        ptr::with_exposed_provenance_mut(self.bits as usize)
    }

    /// For engine functions that only read their argument.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut zval {
        ptr::from_ref(self).cast_mut().cast()
    }

    /// `H` must be the handle, a transparent pointer, that the tag names.
    #[inline(always)]
    unsafe fn handle<H>(&self) -> &H {
        // SAFETY: the caller's contract.
        unsafe { &*ptr::from_ref(&self.bits).cast() }
    }

    /// Takes over one reference to `pointer`.
    ///
    /// # Safety
    /// `type_info` is right for it.
    #[inline(always)]
    pub(crate) unsafe fn from_pointer<T>(pointer: *mut T, type_info: u32) -> Self {
        Self { bits: pointer.expose_provenance() as u64, type_info, php: PhantomData }
    }

    /// Moves the value out of a zval. A reference is followed and released, and UNDEF is `null`.
    ///
    /// # Safety
    /// The caller owns the zval's value and does not use it again. `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn take(slot: *const zval) -> Self {
        #[cold]
        unsafe fn unusual<'r>(mut slot: zval) -> Value<'r> {
            // SAFETY: the contract of `take`. The copy keeps the value alive, so the release runs no destructor.
            unsafe {
                let value = Value::read(&slot).into_owned();
                let _ = crate::engine::bailout::guard(|| sys::zval_ptr_dtor(&mut slot));
                value
            }
        }
        // SAFETY: the caller's contract.
        unsafe { if Self::is_plain(slot) { Self::copy_bits(slot) } else { unusual(*slot) } }
    }

    /// Reads a zval. What a reference holds can be overwritten by any PHP code, so that is read as a copy.
    ///
    /// # Safety
    /// The zval is not written to during `'a`. `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn read<'a>(slot: *const zval) -> Cow<'a, Self> {
        #[cold]
        unsafe extern "C" fn unusual<'r>(slot: *const zval) -> Value<'r> {
            // SAFETY: the contract of `read`; the tag says what the first word is.
            unsafe {
                match Value::tag_of(slot) {
                    sys::IS_REFERENCE => Value::read(&raw const (*(*slot).value.ref_).val).into_owned(),
                    sys::IS_INDIRECT => Value::read((*slot).value.zv).into_owned(),
                    _ => Value::null(Php::assume()),
                }
            }
        }
        // SAFETY: the caller's contract.
        unsafe { if Self::is_plain(slot) { Cow::Borrowed(&*slot.cast()) } else { Cow::Owned(unusual(slot)) } }
    }

    /// Moves the value into a new PHP reference, which the caller owns.
    pub(crate) fn into_reference(self) -> *mut sys::zend_reference {
        let reference = self.php().alloc(size_of::<sys::zend_reference>()).cast::<sys::zend_reference>();
        // SAFETY: the allocation has that size. All zeros is a reference that no typed property is bound to.
        unsafe {
            reference.write(std::mem::zeroed());
            (*reference).gc.refcount = 1;
            (*reference).gc.u.type_info = sys::GC_REFERENCE;
            self.write_to(&raw mut (*reference).val);
        }
        reference
    }

    /// Moves the value into a zval, without releasing what that held.
    ///
    /// # Safety
    /// The zval can be written.
    #[inline(always)]
    pub(crate) unsafe fn write_to(self, slot: *mut zval) {
        let value = ManuallyDrop::new(self);
        let slot = slot.cast::<Self>();
        // SAFETY: the caller's contract. Field by field, to leave the last four bytes alone.
        unsafe {
            (*slot).bits = value.bits;
            (*slot).type_info = value.type_info;
        }
    }

    /// Puts the value into a zval and returns the one that was there, to be dropped once all is in order.
    ///
    /// # Safety
    /// The zval can be written, and owns what it holds.
    #[inline(always)]
    pub(crate) unsafe fn replace(self, slot: *mut zval) -> Self {
        // SAFETY: the caller's contract.
        unsafe {
            let old = *slot;
            self.write_to(slot);
            Self::take(&old)
        }
    }

    /// The tag of a live zval.
    #[inline(always)]
    pub(crate) unsafe fn tag_of(slot: *const zval) -> u32 {
        // SAFETY: the caller's contract.
        unsafe { (*slot.cast::<Self>()).type_info & 0xff }
    }

    /// Whether a live zval holds a value itself: not UNDEF, a reference or something internal.
    #[inline(always)]
    pub(crate) unsafe fn is_plain(slot: *const zval) -> bool {
        // SAFETY: the caller's contract.
        matches!(unsafe { Self::tag_of(slot) }, sys::IS_NULL..=sys::IS_RESOURCE)
    }

    #[inline(always)]
    pub(super) unsafe fn copy_bits(slot: *const zval) -> Self {
        let slot = slot.cast::<Self>();
        // SAFETY: the caller's contract. For `null` and booleans the first word is whatever C left there.
        unsafe { Self { bits: (*slot).bits, type_info: (*slot).type_info, php: PhantomData } }
    }
}

impl Clone for Value<'_> {
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: the copy gets a reference of its own.
        unsafe {
            if self.is_counted() {
                counted::retain(self.pointer::<()>());
            }
            Self::copy_bits(self.as_ptr())
        }
    }
}

impl Drop for Value<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_counted() {
            // SAFETY: this value owns one reference.
            unsafe { counted::release(self.pointer::<()>()) }
        }
    }
}
