//! A string that grows in the engine's memory.

use std::mem::{self, offset_of};
use std::{fmt, io, ptr};

use super::Str;
use crate::engine::{Php, alloc};
use crate::sys::zend_string;

/// Builds a [`Str`] piece by piece, with no copy at the end. It works with `write!`, and as a result.
///
/// ```no_run
/// use std::fmt::Write;
/// use howdah::StrBuf;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn hex<'r>(php: Php<'r>, bytes: &[u8]) -> Result<StrBuf<'r>> {
///     let mut hex = StrBuf::with_capacity(php, 2 * bytes.len());
///     bytes.iter().try_for_each(|byte| write!(hex, "{byte:02x}"))?;
///     Ok(hex)
/// }
/// ```
pub struct StrBuf<'r> {
    /// Its length is the capacity. Unless that is zero, nothing else has it.
    string: Str<'r>,
    len: usize,
    php: Php<'r>,
}

impl<'r> StrBuf<'r> {
    /// An empty buffer. It allocates nothing until it is written to.
    #[inline]
    pub fn new(php: Php<'r>) -> Self {
        Self { string: Str::new(php, ""), len: 0, php }
    }

    /// An empty buffer with room for `capacity` bytes.
    #[inline]
    pub fn with_capacity(php: Php<'r>, capacity: usize) -> Self {
        if capacity == 0 {
            return Self::new(php);
        }
        // SAFETY: only the bytes below `len` are ever read.
        Self { string: unsafe { Str::uninitialised(php, capacity) }, len: 0, php }
    }

    /// Appends text or bytes.
    #[inline]
    pub fn push(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.reserve(bytes.len());
        // SAFETY: there is room for them.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.string.data().add(self.len), bytes.len()) };
        self.len += bytes.len();
    }

    /// Makes room for `additional` more bytes.
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.resize(self.len.saturating_add(additional).max(2 * self.capacity()).max(39));
        }
    }

    /// The bytes so far.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: that many have been written.
        unsafe { std::slice::from_raw_parts(self.string.data(), self.len) }
    }

    /// The length in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether nothing has been written.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The finished string.
    #[inline]
    pub fn finish(mut self) -> Str<'r> {
        if self.len == 0 {
            return Str::new(self.php, "");
        }
        if self.capacity() - self.len > 64 {
            self.resize(self.len);
        }
        // SAFETY: nothing else has the string, and it has a byte beyond its capacity.
        unsafe {
            (*self.string.as_ptr()).len = self.len;
            self.string.data().add(self.len).write(0);
        }
        self.string
    }

    #[inline]
    fn capacity(&self) -> usize {
        // SAFETY: the string is live.
        unsafe { (*self.string.as_ptr()).len }
    }

    /// `capacity` is at least the length, and not zero.
    #[inline]
    fn resize(&mut self, capacity: usize) {
        if self.capacity() == 0 {
            *self = Self::with_capacity(self.php, capacity);
            return;
        }
        assert!(capacity <= isize::MAX as usize / 2, "capacity overflow");
        self.php.demand_room(capacity.saturating_sub(self.capacity()));
        let (old, bytes) = (self.string.as_ptr(), (offset_of!(zend_string, val) + capacity + 8) & !7);
        // SAFETY: nothing else has the string. If the limit is hit, it stays as it was.
        unsafe {
            let new = self.php.allocating(bytes, move || alloc::erealloc(old.cast(), bytes));
            (*new.cast::<zend_string>()).len = capacity;
            mem::forget(mem::replace(&mut self.string, Str::from_raw(new.cast())));
        }
    }
}

impl<'r> Str<'r> {
    /// Formats straight into a new string: `Str::format(php, format_args!("{count} items"))`.
    ///
    /// # Panics
    /// As `format!` does, if a formatting trait returns an error.
    #[inline]
    pub fn format(php: Php<'r>, arguments: fmt::Arguments<'_>) -> Self {
        let mut buffer = StrBuf::new(php);
        fmt::write(&mut buffer, arguments).expect("a formatting trait returned an error");
        buffer.finish()
    }
}

impl fmt::Write for StrBuf<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl io::Write for StrBuf<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<B: AsRef<[u8]>> Extend<B> for StrBuf<'_> {
    fn extend<I: IntoIterator<Item = B>>(&mut self, pieces: I) {
        pieces.into_iter().for_each(|piece| self.push(piece));
    }
}
