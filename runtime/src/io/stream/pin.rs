//! Keeps a stream from being freed in the middle of an operation that may run PHP code.

use std::ffi::c_int;

use crate::sys::{self, php_stream, zend_resource};
use crate::value::counted;

/// While this lives, `fclose` refuses the stream as it does inside a user filter. Not every way to close a
/// stream asks that flag, so the stream is also marked as being freed, which makes the engine leave it alone.
pub(super) struct Pin {
    stream: *mut php_stream,
    resource: *mut zend_resource,
    kind: c_int,
    own_flags: u32,
}

impl Pin {
    /// Pins the stream and sets `flags` on it, unless it is pinned or being closed already.
    ///
    /// # Safety
    /// The stream is live, and the pin is dropped during this request.
    pub(super) unsafe fn new(stream: *mut php_stream, flags: u32) -> Option<Self> {
        // SAFETY: the caller's contract. A stream keeps its resource until it is being closed.
        unsafe {
            let resource = (*stream).res;
            if (*stream).in_free() != 0 || resource.is_null() {
                return None;
            }
            // At 1, the engine would let an enclosing stream free it.
            (*stream).set_in_free(2);
            let own_flags = (flags | sys::PHP_STREAM_FLAG_NO_FCLOSE) & !(*stream).flags;
            (*stream).flags |= own_flags;
            counted::retain(resource);
            Some(Self { stream, resource, kind: (*resource).type_, own_flags })
        }
    }

    /// Whether PHP has closed the resource meanwhile. Dropping the pin opens it again.
    pub(super) fn was_closed(&self) -> bool {
        // SAFETY: the pin owns a reference.
        unsafe { (*self.resource).type_ != self.kind }
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        // SAFETY: the pin has kept both alive.
        unsafe {
            (*self.stream).set_in_free(0);
            (*self.stream).flags &= !self.own_flags;
            ((*self.resource).type_, (*self.resource).ptr) = (self.kind, self.stream.cast());
            // Whoever started the operation still uses the stream, so a last reference is left to the request's end.
            if (*self.resource).gc.refcount > 1 {
                (*self.resource).gc.refcount -= 1;
            }
        }
    }
}

/// Whether the engine is closing this live stream.
pub(super) unsafe fn is_closing(stream: *mut php_stream) -> bool {
    // SAFETY: the caller's contract.
    unsafe { (*stream).in_free() == 1 }
}
