//! Keeps a stream from being freed in the middle of an operation that may run PHP code.

use std::cell::RefCell;
use std::ffi::c_int;

use crate::engine::Request;
use crate::module::state::PerRequest;
use crate::sys::{self, php_stream, zend_resource};
use crate::value::counted;

/// While this lives, `fclose` refuses the stream as it does inside a user filter. Not every way to close a
/// stream asks that flag, so the stream is also marked as being freed, which makes the engine leave it alone.
pub(super) struct Pin {
    stream: *mut php_stream,
    resource: *mut zend_resource,
    kind: c_int,
}

/// A pinned stream. Fibers end their operations in any order, so the last pin to go releases it.
struct Pinned {
    stream: *mut php_stream,
    kind: c_int,
    own_flags: u32,
    pins: usize,
}

static PINNED: PerRequest<RefCell<Vec<Pinned>>> = PerRequest::new(RefCell::default);

/// # Safety
/// A request is running.
unsafe fn with_pinned<R>(access: impl FnOnce(&mut Vec<Pinned>) -> R) -> R {
    // SAFETY: the caller's contract.
    access(&mut PINNED.get(unsafe { Request::assume() }).borrow_mut())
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
            let kind = (*resource).type_;
            with_pinned(|all| all.push(Pinned { stream, kind, own_flags, pins: 1 }));
            counted::retain(resource);
            Some(Self { stream, resource, kind })
        }
    }

    /// Pins the stream beside any other pins, unless it is being closed.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub(super) unsafe fn shared(stream: *mut php_stream) -> Option<Self> {
        // SAFETY: the caller's contract. The other pins have kept the resource.
        unsafe {
            Self::new(stream, 0).or_else(|| {
                with_pinned(|all| {
                    let pinned = all.iter_mut().rfind(|pinned| pinned.stream == stream)?;
                    pinned.pins += 1;
                    counted::retain((*stream).res);
                    Some(Self { stream, resource: (*stream).res, kind: pinned.kind })
                })
            })
        }
    }

    /// Whether PHP has closed the resource meanwhile. Dropping the last pin opens it again.
    pub(super) fn was_closed(&self) -> bool {
        // SAFETY: the pin owns a reference.
        unsafe { (*self.resource).type_ != self.kind }
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        // SAFETY: the pin has kept both alive.
        unsafe {
            let released = with_pinned(|all| {
                let index = all.iter().rposition(|pinned| pinned.stream == self.stream)?;
                all[index].pins -= 1;
                (all[index].pins == 0).then(|| all.swap_remove(index))
            });
            if let Some(Pinned { own_flags, .. }) = released {
                (*self.stream).set_in_free(0);
                (*self.stream).flags &= !own_flags;
                ((*self.resource).type_, (*self.resource).ptr) = (self.kind, self.stream.cast());
            }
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
