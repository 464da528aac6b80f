//! PHP's string: counted, immutable once shared, and made of any bytes.

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, offset_of};
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::slice;

use super::{Value, counted};
use crate::engine::Php;
use crate::sys::{self, zend_string};

/// A PHP `string`, in the engine's memory. Taking or returning one copies nothing.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn quote<'r>(php: Php<'r>, text: &[u8]) -> Str<'r> {
///     Str::concat(php, [b"\"", text, b"\""])
/// }
/// ```
#[repr(transparent)]
pub struct Str<'r>(NonNull<zend_string>, PhantomData<Php<'r>>);

const HEADER: usize = offset_of!(zend_string, val);

impl<'r> Str<'r> {
    /// Copies text or bytes into a new string.
    #[inline]
    pub fn new(php: Php<'r>, bytes: impl AsRef<[u8]>) -> Self {
        // SAFETY: the engine keeps these short strings interned for good.
        unsafe {
            match *bytes.as_ref() {
                [] => Self::from_raw(sys::zend_empty_string),
                [byte] => Self::from_raw(sys::zend_one_char_string[usize::from(byte)]),
                ref bytes => Self::concat(php, [bytes]),
            }
        }
    }

    /// Joins the pieces with one allocation.
    #[inline(always)]
    pub fn concat<const N: usize>(php: Php<'r>, pieces: [&[u8]; N]) -> Self {
        let length = pieces.iter().fold(0, |sum: usize, piece| sum.saturating_add(piece.len()));
        // SAFETY: the pieces fill exactly the bytes that were allocated.
        unsafe {
            let string = Self::uninitialised(php, length);
            let mut end = string.data();
            for piece in pieces {
                ptr::copy_nonoverlapping(piece.as_ptr(), end, piece.len());
                end = end.add(piece.len());
            }
            std::hint::assert_unchecked(!string.is_interned());
            string
        }
    }

    /// The bytes, without the NUL that follows them.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: the engine changes a string only while it holds the sole reference, and this is one.
        unsafe {
            let length = (*self.as_ptr()).len;
            std::hint::assert_unchecked(length <= isize::MAX as usize);
            slice::from_raw_parts(self.data(), length)
        }
    }

    /// The text, with U+FFFD for whatever is not UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.as_bytes())
    }

    /// The length in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.as_bytes().len()
    }

    /// Whether it is `""`.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Allocates a string and ends it with a NUL.
    ///
    /// # Safety
    /// The caller writes all `length` bytes before anything reads them.
    #[inline(always)]
    pub(crate) unsafe fn uninitialised(php: Php<'r>, length: usize) -> Self {
        // The engine compares strings a word at a time, so the size is rounded up as it does it.
        let string = php.alloc(length.saturating_add(HEADER + 8) & !7).cast::<zend_string>();
        // SAFETY: the allocation has room for the header, the bytes and the NUL.
        unsafe {
            (*string).gc.refcount = 1;
            (*string).gc.u.type_info = sys::GC_STRING;
            (*string).h = 0;
            (*string).len = length;
            let string = Self::from_raw(string);
            string.data().add(length).write(0);
            string
        }
    }

    /// Takes over one reference.
    ///
    /// # Safety
    /// `string` is live, and `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(string: *mut zend_string) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { NonNull::new_unchecked(string) }, PhantomData)
    }

    /// Views a pointer as the handle that it is.
    ///
    /// # Safety
    /// The string is live while the pointer is borrowed, and `'r` is a token's.
    #[inline(always)]
    pub(crate) unsafe fn borrow_raw(string: &*mut zend_string) -> &Self {
        // SAFETY: the handle is a transparent pointer.
        unsafe { &*ptr::from_ref(string).cast() }
    }

    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut zend_string {
        self.0.as_ptr()
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> *mut u8 {
        // SAFETY: the bytes follow the header.
        unsafe { self.as_ptr().cast::<u8>().add(HEADER) }
    }

    #[inline(always)]
    fn is_interned(&self) -> bool {
        // SAFETY: the string is live.
        unsafe { counted::is_immutable(self.as_ptr()) }
    }
}

impl AsRef<[u8]> for Str<'_> {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Deref for Str<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Borrow<[u8]> for Str<'_> {
    #[inline]
    fn borrow(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<T: AsRef<[u8]> + ?Sized> PartialEq<T> for Str<'_> {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        self.as_bytes() == other.as_ref()
    }
}

impl Eq for Str<'_> {}

impl PartialOrd for Str<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// By bytes, as `strcmp` orders them.
impl Ord for Str<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl Hash for Str<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl<'r> From<Str<'r>> for Value<'r> {
    #[inline]
    fn from(string: Str<'r>) -> Self {
        let string = ManuallyDrop::new(string);
        let type_info = if string.is_interned() { sys::IS_STRING } else { sys::IS_STRING_EX };
        // SAFETY: the handle's reference moves to the value.
        unsafe { Value::from_pointer(string.as_ptr(), type_info) }
    }
}

impl Clone for Str<'_> {
    #[inline]
    fn clone(&self) -> Self {
        if !self.is_interned() {
            // SAFETY: the string is live and counted.
            unsafe { counted::retain(self.as_ptr()) };
        }
        Self(self.0, PhantomData)
    }
}

impl Drop for Str<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.is_interned() {
            // SAFETY: this handle owns one reference.
            unsafe { counted::release(self.as_ptr()) }
        }
    }
}
