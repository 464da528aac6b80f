//! PHP strings that are built, hash included, at compile time.

use std::cell::UnsafeCell;
use std::fmt;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use super::{Str, hash};
use crate::engine::Php;
use crate::sys::{self, zend_string};

/// Makes a [`Literal`] from a constant `&str`.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn status() -> Literal {
///     literal!("ready")
/// }
/// ```
#[macro_export]
macro_rules! literal {
    ($text:expr) => {{
        static STORAGE: $crate::__private::LiteralStorage<{ $text.len() + 8 }> =
            $crate::__private::LiteralStorage::new($text);
        STORAGE.literal()
    }};
}

/// A PHP string that is part of the library, made by [`literal!`](crate::literal).
///
/// As a result or an array key it needs no allocation, hashing or counting.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Literal(NonNull<zend_string>);

// SAFETY: nothing writes to an interned string, but for the atomic write in `as_ptr`.
unsafe impl Send for Literal {}
// SAFETY: as for `Send`.
unsafe impl Sync for Literal {}

impl Literal {
    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        // SAFETY: the storage is static and was filled from a `str`.
        unsafe {
            let bytes = (&raw const (*self.0.as_ptr()).val).cast();
            std::str::from_utf8_unchecked(std::slice::from_raw_parts(bytes, (*self.0.as_ptr()).len))
        }
    }

    /// The same string as a handle.
    #[inline]
    pub fn to_php(self, _: Php<'_>) -> Str<'_> {
        // SAFETY: the string is static and interned, so it needs no reference.
        unsafe { Str::from_raw(self.as_ptr()) }
    }

    /// The string, with the hash that the engine expects of an interned one.
    #[inline]
    pub(crate) fn as_ptr(self) -> *mut zend_string {
        #[cold]
        fn settle(field: &AtomicU64, text: &str) {
            let _ = field.compare_exchange(0, hash::hash(text.as_bytes()), AcqRel, Acquire);
        }
        if hash::DEPENDS_ON_BUILD {
            // SAFETY: the field is written at most once, before any thread gets past here to read it plainly.
            let field = unsafe { AtomicU64::from_ptr(&raw mut (*self.0.as_ptr()).h) };
            if field.load(Acquire) == 0 {
                settle(field, self.as_str());
            }
        }
        self.0.as_ptr()
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The memory of a [`Literal`]: a `zend_string` with room for `N` bytes.
///
/// It is flagged as interned but stands in no table of the engine's. That is enough, since the engine compares
/// contents when pointers differ, as it must for the strings that opcache has moved.
#[doc(hidden)]
#[repr(C)]
pub struct LiteralStorage<const N: usize>(UnsafeCell<Image<N>>);

#[repr(C)]
struct Image<const N: usize> {
    refcount: u32,
    type_info: u32,
    hash: u64,
    len: usize,
    bytes: [u8; N],
}

// SAFETY: as for `Literal`.
unsafe impl<const N: usize> Sync for LiteralStorage<N> {}

impl<const N: usize> LiteralStorage<N> {
    /// Lays the string out.
    pub const fn new(text: &str) -> Self {
        assert!(text.len() + 8 <= N);
        let mut bytes = [0; N];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        let flags =
            sys::IS_STR_INTERNED | sys::IS_STR_PERSISTENT | sys::IS_STR_PERMANENT | sys::IS_STR_VALID_UTF8;
        let hash = hash::foreseen(text.as_bytes());
        Self(UnsafeCell::new(Image {
            refcount: 1,
            type_info: sys::GC_STRING | flags,
            hash,
            len: text.len(),
            bytes,
        }))
    }

    /// The string.
    pub const fn literal(&'static self) -> Literal {
        // SAFETY: the pointer comes from a reference.
        Literal(unsafe { NonNull::new_unchecked(self.0.get().cast()) })
    }
}
