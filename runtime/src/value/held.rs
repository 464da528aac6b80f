//! Handles without a lifetime, for struct fields and thread-locals.

use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::registry::Ticket;
use super::{Array, Object, Resource, Str, Value};
use crate::engine::Php;

/// A PHP value that can be stored: in a class's state, in a thread-local, anywhere on this thread.
///
/// It keeps the value alive until it is dropped or the request ends. After that it is *stale*:
/// [`get`](Self::get) gives `None` and dropping it does nothing. It works as a parameter and as a result.
/// The aliases, such as [`HeldValue`], name no lifetime.
///
/// ```no_run
/// use std::cell::RefCell;
/// use howdah::prelude::*;
///
/// thread_local!(static LAST: RefCell<Option<HeldValue>> = const { RefCell::new(None) });
///
/// /// Returns the value of the previous call in this request.
/// #[php_function]
/// fn swap(php: Php<'_>, value: HeldValue) -> Option<Value<'_>> {
///     LAST.replace(Some(value))?.get(php)
/// }
/// ```
pub struct Held<T: Handle = Value<'static>> {
    ticket: Ticket,
    extra: T::Extra,
    thread_bound: PhantomData<*mut T>,
}

/// Any value, held.
pub type HeldValue = Held<Value<'static>>;
/// A string, held.
pub type HeldStr = Held<Str<'static>>;
/// An array, held.
pub type HeldArray = Held<Array<'static>>;
/// An object, held.
pub type HeldObject = Held<Object<'static>>;

impl<T: Handle> Held<T> {
    /// Keeps a handle.
    #[inline]
    pub fn new<H: Handle<At<'static> = T, Extra = T::Extra>>(handle: H) -> Self {
        // SAFETY: a handle proves that its request is running, and the value goes straight into the table.
        let (value, extra) = unsafe { handle.into_parts(Php::assume()) };
        Self { ticket: Ticket::issue(value), extra, thread_bound: PhantomData }
    }

    /// A handle to the value, or `None` if this is stale.
    #[inline]
    pub fn get<'r>(&self, php: Php<'r>) -> Option<T::At<'r>> {
        // SAFETY: the parts came from a handle of this kind.
        self.ticket.get(php).map(|value| unsafe { Handle::from_parts(value, self.extra) })
    }

    /// [`get`](Self::get) for the last use.
    #[inline]
    pub fn into_inner(self, php: Php<'_>) -> Option<T::At<'_>> {
        let held = ManuallyDrop::new(self);
        // SAFETY: the parts came from a handle of this kind.
        held.ticket.redeem(php).map(|value| unsafe { Handle::from_parts(value, held.extra) })
    }

    /// Whether the value is gone: its request has ended, or the cycle collector has freed its owner.
    pub fn is_stale(&self) -> bool {
        self.ticket.peek(|_| ()).is_none()
    }

    pub(crate) fn ticket(&self) -> Ticket {
        self.ticket
    }
}

impl<T: Handle> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self { ticket: self.ticket.duplicate(), extra: self.extra, thread_bound: PhantomData }
    }
}

impl<T: Handle> Drop for Held<T> {
    #[inline]
    fn drop(&mut self) {
        self.ticket.cancel();
    }
}

impl<T: Handle> fmt::Debug for Held<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            Php::with(|php| self.ticket.get(php).map(|value| f.debug_tuple("Held").field(&value).finish()));
        shown.flatten().unwrap_or_else(|| f.write_str("Held(<stale>)"))
    }
}

/// A handle that [`Held`] can keep.
///
/// # Safety
/// Only Howdah implements this. A value of the type proves that its request is running.
pub unsafe trait Handle: Sized {
    /// The same handle with another lifetime.
    type At<'r>: Handle<Extra = Self::Extra>;

    /// What the handle knows beside its value. It stays true while the value lives.
    #[doc(hidden)]
    type Extra: Copy;

    /// Takes the handle apart.
    #[doc(hidden)]
    fn into_parts(self, php: Php<'_>) -> (Value<'_>, Self::Extra);

    /// Puts the handle together again.
    ///
    /// # Safety
    /// The parts came from `into_parts`, and the handle's lifetime is the value's.
    #[doc(hidden)]
    unsafe fn from_parts(value: Value<'_>, extra: Self::Extra) -> Self;
}

impl Value<'_> {
    /// Changes the brand. Any two tokens on one thread stand for the same request.
    #[inline(always)]
    pub(crate) fn rebrand(self, _: Php<'_>) -> Value<'_> {
        // SAFETY: see above; the reference moves to the new value.
        unsafe { Value::copy_bits(ManuallyDrop::new(self).as_ptr()) }
    }
}

macro_rules! handles {
    ($($handle:ident: |$value:ident| $rebuild:expr;)*) => {$(
        // SAFETY: these are made only from a token, and `from_parts` undoes `into_parts`.
        unsafe impl Handle for $handle<'_> {
            type At<'r> = $handle<'r>;
            type Extra = ();

            #[inline]
            fn into_parts(self, php: Php<'_>) -> (Value<'_>, ()) {
                (Value::from(self).rebrand(php), ())
            }

            #[inline]
            unsafe fn from_parts(value: Value<'_>, (): ()) -> Self {
                let $value = ManuallyDrop::new(value);
                // SAFETY: the caller's contract; the reference moves to the handle.
                unsafe { $rebuild }
            }
        }
    )*};
}

handles! {
    Value: |value| Value::take(value.as_ptr());
    Str: |value| Str::from_raw(value.pointer());
    Array: |value| Array::from_raw(value.pointer());
    Object: |value| Object::from_raw(value.pointer());
    Resource: |value| Resource::from_raw(value.pointer());
}
